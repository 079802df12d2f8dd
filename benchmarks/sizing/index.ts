import { type Cluster, idleNode } from '../../src/core/sizing/cluster';
import { containersOf } from '../../src/core/sizing/containers';
import {
  clusterOf,
  findInstanceType,
  INSTANCE_TYPES,
  type InstanceType
} from '../../src/core/sizing/instance-types';
import { plan } from '../../src/core/sizing/plan';
import { DEFAULT_REQUEST } from '../../src/core/sizing/request';
import { median, rounded } from '../support/figures';
import { type Case, exhaustiveBest, judge, type Sizing } from './judge';
import { PEERS } from './peers';

const NODE_COUNTS = [1, 2, 3, 5, 10, 20, 50];
const MODES = ['client', 'cluster'] as const;
const COMMON = /^[mrc][5-8]\w*\.\d*xlarge$/;

/** The peers start from RAM, which these families have in a fixed ratio to vCPUs. */
function ramOf({ name, size }: InstanceType): number {
  const c5n = size.cores <= 16 ? 21 / 8 : 8 / 3;
  const gib = name.startsWith('c5n') ? c5n : { m: 4, r: 8 }[name[0]];
  return Math.round(size.cores * (gib ?? 2) * 1024);
}

/** Our sizing as Spark would read it from the written settings. */
function ours(type: InstanceType, on: Case): Sizing | undefined {
  const cluster = clusterOf([{ type, count: on.nodes }], on.mode);
  const result = plan(cluster, { ...DEFAULT_REQUEST, share: 100 });
  if ('refused' in result) {
    return undefined;
  }
  const { master, executor } = containersOf(cluster, result.conf);
  return {
    master: master.memory,
    executor: executor.memory,
    cores: executor.cores,
    count: Number(result.conf['spark.dynamicAllocation.maxExecutors'])
  };
}

function casesOf(common: boolean, mode: Case['mode']): [InstanceType, Case][] {
  return [...INSTANCE_TYPES.values()]
    .filter(type => COMMON.test(type.name) === common)
    .flatMap(type =>
      NODE_COUNTS.map((nodes): [InstanceType, Case] => [
        type,
        {
          nodes,
          mode,
          vcpus: type.size.cores,
          yarnMemory: type.size.memory,
          ram: ramOf(type),
          minAllocation: type.minAllocation
        }
      ])
    );
}

const meanPercent = (values: (number | boolean)[]): number =>
  rounded(
    (100 * values.map(Number).reduce((sum, value) => sum + value)) /
      values.length,
    4
  );

function compare(mode: Case['mode']): Record<string, object> {
  const cases = casesOf(true, mode);
  const planned = cases.map(([type, on]) => ours(type, on)!);
  const rules: Record<string, (on: Case, index: number) => Sizing> = {
    ours: (_, index) => planned[index],
    'best possible': (on, index) => exhaustiveBest(on, planned[index].master),
    ...PEERS
  };
  return Object.fromEntries(
    Object.entries(rules).map(([name, rule]) => {
      const scores = cases.map(([, on], index) => judge(on, rule(on, index)));
      return [
        name,
        {
          grantedInFull: meanPercent(scores.map(score => score.full)),
          stranded: meanPercent(scores.map(score => score.stranded)),
          oversubscribed: meanPercent(scores.map(score => score.oversubscribed))
        }
      ];
    })
  );
}

/** Every other type must get a plan that fits, or a refusal. */
function otherTypes(): object {
  const counts = { fits: 0, wrong: 0, refused: 0 };
  const refusedTypes = new Set<string>();
  for (const [type, on] of MODES.flatMap(mode => casesOf(false, mode))) {
    const sizing = ours(type, on);
    if (sizing) {
      const { full, oversubscribed } = judge(on, sizing);
      const largest = Math.max(sizing.master, sizing.executor);
      const fits =
        full && !oversubscribed && largest <= type.maxContainer.memory;
      counts[fits ? 'fits' : 'wrong']++;
    } else {
      counts.refused++;
      refusedTypes.add(type.name);
    }
  }
  return { ...counts, refusedTypes: [...refusedTypes] };
}

/** Nodes of five types, each with a different amount held by others. */
function mixedCluster(count: number, countsCores: boolean): Cluster {
  const types = [
    'm5.xlarge',
    'm5.4xlarge',
    'r5.2xlarge',
    'c5.9xlarge',
    'r6g.16xlarge'
  ].map(name => ({ type: findInstanceType(name)!, count: 1 }));
  const nodes = Array.from({ length: count }, (_, index) => {
    const { size } = types[index % types.length].type;
    const part = ((index * 0.618034) % 1) * 0.6;
    const others = {
      memory: Math.floor(size.memory * part),
      cores: Math.floor(size.cores * part)
    };
    return { ...idleNode(`node-${index}`, size), others };
  });
  return { ...clusterOf(types, 'cluster'), nodes, countsCores };
}

/** Milliseconds per plan as the share slider is dragged from 1 to 100, under both calculators. */
function slider(nodes: number): { medianMs: number; worstMs: number } {
  const times = [false, true]
    .map(countsCores => mixedCluster(nodes, countsCores))
    .flatMap(cluster =>
      Array.from({ length: 100 }, (_, index) => {
        const start = performance.now();
        plan(cluster, { ...DEFAULT_REQUEST, share: index + 1 });
        return performance.now() - start;
      })
    );
  return {
    medianMs: rounded(median(times)),
    worstMs: rounded(Math.max(...times))
  };
}

const figures = {
  clusters: casesOf(true, 'client').length,
  client: compare('client'),
  cluster: compare('cluster'),
  otherTypes: otherTypes(),
  slider: Object.fromEntries(
    [100, 1000, 10_000].map(nodes => [`${nodes} nodes`, slider(nodes)])
  )
};
for (const mode of MODES) {
  console.log(`${figures.clusters} clusters in ${mode} mode, in percent`);
  console.table(figures[mode]);
}
console.log('Every other type', figures.otherTypes);
console.table(figures.slider);
console.log(JSON.stringify(figures));
