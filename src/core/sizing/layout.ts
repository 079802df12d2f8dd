import {
  type Cluster,
  type ClusterNode,
  minus,
  type Resources
} from './cluster';
import type { Fit } from './fit';
import { fitting, rounded } from './placement';

/** One node, or all the nodes of one size. Amounts are MiB, summed over the nodes. */
export interface NodeRow {
  name: string;
  nodes: number;
  /** One node's; undefined for the row that gathers the rarest sizes. */
  size?: Resources;
  memory: number;
  others: number;
  mine: number;
  /** The plan's. */
  master: number;
  executors: number;
  executorMemory: number;
}

const MAX_ROWS = 6;

/** One way that YARN may place a plan: the executors dealt out in turn. */
function place(cluster: Cluster, plan: Fit | undefined): NodeRow[] {
  const rows = cluster.nodes.map(({ name, size, others, mine }) => ({
    name,
    nodes: 1,
    size,
    memory: size.memory,
    others: others.memory,
    mine: mine.memory,
    master: 0,
    executors: 0,
    executorMemory: 0
  }));
  if (!plan) {
    return rows;
  }
  const master = rounded(cluster, plan.master);
  const executor = rounded(cluster, plan.executor);
  const free = (node: ClusterNode): Resources => minus(node.size, node.others);
  const host = cluster.nodes.findIndex(
    node => node.runsMaster && fitting(free(node), master, cluster.countsCores)
  );
  rows[host].master = master.memory;
  const room = cluster.nodes.map((node, index) => {
    const space = index === host ? minus(free(node), master) : free(node);
    return node.runsExecutors
      ? fitting(space, executor, cluster.countsCores)
      : 0;
  });
  let open = rows.map((_, index) => index).reverse();
  for (
    let left = plan.executors;
    left > 0 && open.length;
    left -= open.length
  ) {
    open = open.filter(index => rows[index].executors < room[index]);
    for (const index of open.slice(0, left)) {
      rows[index].executors++;
      rows[index].executorMemory += executor.memory;
    }
  }
  return rows;
}

function merged(rows: readonly NodeRow[], size?: Resources): NodeRow {
  const sum = (field: Exclude<keyof NodeRow, 'name' | 'size'>): number =>
    rows.reduce((sum, row) => sum + row[field], 0);
  return {
    name: '',
    size,
    nodes: sum('nodes'),
    memory: sum('memory'),
    others: sum('others'),
    mine: sum('mine'),
    master: sum('master'),
    executors: sum('executors'),
    executorMemory: sum('executorMemory')
  };
}

/** The nodes in a few rows: one each for a small cluster, else one for each size. */
export function nodeRows(cluster: Cluster, plan?: Fit): NodeRow[] {
  const rows = place(cluster, plan);
  if (rows.length <= MAX_ROWS) {
    return rows;
  }
  const bySize = new Map<string, NodeRow[]>();
  for (const row of rows) {
    const key = JSON.stringify(row.size);
    const alike = bySize.get(key) ?? [];
    alike.push(row);
    bySize.set(key, alike);
  }
  const groups = [...bySize.values()]
    .map(alike => merged(alike, alike[0].size))
    .sort((a, b) => b.memory - a.memory);
  return groups.length <= MAX_ROWS
    ? groups
    : [...groups.slice(0, MAX_ROWS - 1), merged(groups.slice(MAX_ROWS - 1))];
}
