import type { Finding } from '../../finding';
import type { Cluster } from '../../sizing/cluster';
import { NOTHING, total } from '../../sizing/cluster';
import type { Container } from '../../sizing/containers';
import {
  containersOf,
  isOn,
  largest,
  largestHeap,
  MIN_HEAP
} from '../../sizing/containers';
import { formatMemory, parseCount, parseMemory } from '../../sizing/memory';
import { grantedExecutors } from '../../sizing/placement';
import type { ConfigureCell } from '../cell';
import type { LivyRequest } from '../request';
import { Checker } from './checker';
import { DYNAMIC, MAX, startingCount } from './values';

const SIZE_KEY =
  /^spark\.(yarn\.)?(executor|driver|am)\.(memory|cores|instances|pyspark)|^spark\.(memory\.offHeap|dynamicAllocation\.\w+Executors)/;

/** Checks a cell's sizes against a cluster. `defaults` is the kernel's `session_configs_defaults`. */
export function checkFit(
  cell: ConfigureCell,
  cluster: Cluster,
  defaults?: LivyRequest
): Finding[] {
  if (!cell.request) {
    return [];
  }
  const checker = new Checker(cell, cluster.defaults, defaults);
  if (Object.keys(checker.own).some(key => SIZE_KEY.test(key))) {
    const containers = containersOf(cluster, checker.conf);
    checkContainer(checker, cluster, 'executor', containers.executor);
    if (cluster.deployMode === 'cluster') {
      checkContainer(checker, cluster, 'driver', containers.master);
    }
    if (!checker.findings.length && cluster.nodes.length) {
      checkCount(checker, cluster);
    }
    checkPrimary(checker, cluster);
  }
  return checker.findings;
}

function checkContainer(
  checker: Checker,
  { maxContainer }: Cluster,
  role: 'executor' | 'driver',
  container: Container
): void {
  const subject = role === 'driver' ? 'The driver' : 'An executor';
  const [memory, cores] = [`spark.${role}.memory`, `spark.${role}.cores`];
  if (container.memory > maxContainer.memory) {
    const { heap, overhead, offHeap, python } = container;
    const parts = Object.entries({
      heap,
      overhead,
      'off-heap': offHeap,
      PySpark: python
    })
      .filter(([, size]) => size)
      .map(([part, size]) => `${size} ${part}`);
    const most = largestHeap(checker.conf, role, maxContainer.memory);
    const fits = most >= MIN_HEAP;
    const advice = fits
      ? `The largest heap that fits is \`${formatMemory(most)}\`.`
      : 'No heap fits beside the rest: lower that.';
    checker.report(
      'error',
      'container-memory',
      checker.find(memory, `${memory}Overhead`),
      `${subject} needs ${container.memory} MiB (${parts.join(' + ')}), and YARN's largest container is ${maxContainer.memory} MiB. ${advice}`,
      fits ? checker.set(memory, formatMemory(most)) : undefined
    );
  }
  if (container.cores > maxContainer.cores) {
    checker.report(
      'error',
      'container-cores',
      checker.find(cores),
      `${subject} asks for ${container.cores} cores, and YARN refuses a container of more than ${maxContainer.cores}.`,
      checker.set(cores, maxContainer.cores)
    );
  }
}

function checkCount(checker: Checker, cluster: Cluster): void {
  const { own, conf } = checker;
  const containers = containersOf(cluster, conf);
  const granted = grantedExecutors(cluster, containers);
  const { key, count } = startingCount(checker);
  const cap = isOn(conf, DYNAMIC) ? (parseCount(own[MAX] ?? '') ?? 0) : 0;
  if (!granted) {
    reportNoRoom(checker, cluster);
    return;
  }
  const only = `YARN can grant only ${granted} of this size now`;
  if (count > granted) {
    checker.report(
      'warning',
      'too-many-executors',
      checker.find(key),
      `${checker.nameOf(key)} asks for ${count} executors, and ${only}. The rest stay pending.`,
      checker.set(key, granted)
    );
  } else if (cap > granted && !cluster.growth) {
    checker.report(
      'warning',
      'too-many-executors',
      checker.find(MAX),
      `The cap is ${cap} executors, and ${only}.`,
      checker.set(MAX, granted)
    );
  }
  const cores =
    Math.min(granted, Math.max(count, cap)) * containers.executor.cores;
  const available = total(cluster.nodes.map(({ size }) => size)).cores;
  if (cores > available) {
    checker.report(
      'warning',
      'shared-cores',
      checker.find('spark.executor.cores', key, MAX),
      `These executors run ${cores} tasks at once on ${available} vCPUs. YARN counts only memory here, so it grants them, and they slow each other down.`
    );
  }
}

function reportNoRoom(checker: Checker, cluster: Cluster): void {
  const key = 'spark.executor.memory';
  const at = checker.find(key, 'spark.driver.memory');
  const { master, executor } = containersOf(cluster, checker.conf);
  const idle: Cluster = {
    ...cluster,
    nodes: cluster.nodes.map(node => ({ ...node, others: NOTHING })),
    queue: { name: cluster.queue.name, otherUsers: 0 }
  };
  const heap = largest(executor.heap, size => {
    const resized = { ...checker.conf, [key]: `${size}m` };
    return grantedExecutors(idle, containersOf(idle, resized)) > 0;
  });
  if (heap === executor.heap || cluster.growth?.moreNodes) {
    checker.report(
      'warning',
      'no-room',
      at,
      'YARN has no room for a session with executors of this size now, so it would wait.'
    );
  } else {
    checker.report(
      'error',
      'no-room',
      at,
      `No executor of ${executor.memory} MiB fits beside the ${master.memory} MiB application master, so jobs would wait for ever.`,
      heap >= MIN_HEAP ? checker.set(key, formatMemory(heap)) : undefined
    );
  }
}

/** A client-mode driver is outside YARN, and nothing checks it until the node runs out. */
function checkPrimary(
  checker: Checker,
  { deployMode, primaryMemory = Infinity }: Cluster
): void {
  const key = 'spark.driver.memory';
  if (
    deployMode === 'client' &&
    (parseMemory(checker.own[key] ?? '') ?? 0) > primaryMemory
  ) {
    const spare = formatMemory(primaryMemory);
    checker.report(
      'warning',
      'primary-memory',
      checker.find(key),
      `In client mode the driver runs on the primary node, which can spare about \`${spare}\`. A larger one can take Livy down with it.`,
      checker.set(key, spare)
    );
  }
}
