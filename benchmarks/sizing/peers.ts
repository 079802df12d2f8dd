import type { Case, Sizing } from './judge';

/**
 * Published sizing rules, restated as formulas. A rule that names no driver gets
 * EMR's default one.
 */
type Peer = (on: Case) => Sizing;

const GIB = 1024;
const { ceil, floor, max, min } = Math;

const withOverhead = (heap: number, factor: number): number =>
  heap + max(384, floor(heap * factor));

const masterFor = (on: Case, driverHeap = 2048): number =>
  on.mode === 'cluster' ? withOverhead(driverHeap, 0.1) : 896;

/** A whole-GiB container split 90 to 10; the driver is as large as an executor. */
function ninetyTen(
  on: Case,
  gib: number,
  cores: number,
  count: number
): Sizing {
  const heap = floor(0.9 * gib) * GIB;
  const executor = heap + ceil(0.1 * gib) * GIB;
  return { master: masterFor(on, heap), executor, cores, count };
}

/** Executors per node: of those under 64 GiB that pass `allowed`, the first with least left over. */
function leastWaste(on: Case, allowed: (cores: number) => boolean): number {
  const gib = on.ram / GIB - 1;
  const cores = on.vcpus - 1;
  const waste = (k: number): number => (gib % k) + (cores % k);
  return Array.from({ length: cores }, (_, index) => index + 1)
    .filter(k => gib / k < 64 && gib >= k && allowed(cores / k))
    .reduce((best, k) => (waste(k) < waste(best) ? k : best));
}

const lessDriver = (on: Case, k: number): number =>
  k * on.nodes - (on.mode === 'cluster' ? 1 : 0);

export const PEERS: Record<string, Peer> = {
  'aws-emr-best-practices': on => {
    const k = floor(on.vcpus / 4);
    const heap = floor((on.yarnMemory / k) * (1 - 0.1875));
    const executor = withOverhead(heap, 0.1875);
    return { master: masterFor(on), executor, cores: 4, count: k * on.nodes };
  },
  'AWS blog': on => {
    const k = floor((on.vcpus - 1) / 5);
    return ninetyTen(on, floor((on.ram / GIB - 1) / k), 5, k * on.nodes - 1);
  },
  Cloudera: on => {
    const k = floor((on.vcpus - 1) / 5);
    const heap = floor((0.93 * (on.ram / GIB - 1)) / k) * GIB;
    const executor = withOverhead(heap, 0.1875);
    const count = k * on.nodes - 1;
    return { master: masterFor(on), executor, cores: 5, count };
  },
  C2FO: on => {
    const k = leastWaste(on, cores => floor(cores) <= 5);
    const gib = floor((on.ram / GIB - 1) / k);
    return ninetyTen(on, gib, floor((on.vcpus - 1) / k), lessDriver(on, k));
  },
  'spark-optimizer': on => {
    const k = leastWaste(on, cores => cores < 5);
    const size = floor((on.ram / GIB - 1) / k) * GIB;
    const heap = floor(0.85 * size);
    return {
      master: masterFor(on, heap),
      executor: heap + max(384, floor(0.15 * size)),
      cores: floor((on.vcpus - 1) / k),
      count: k * on.nodes - 1
    };
  },
  scopt: on => {
    const cores = on.vcpus > 5 ? 5 : max(on.vcpus - 1, 1);
    const k = max(1, floor((on.vcpus - 1) / cores));
    const gib = floor((floor(on.yarnMemory / GIB) - 1) / k);
    return ninetyTen(on, gib, cores, lessDriver(on, k));
  },
  // Its heap rule is unpublished; this is the container that its ancestor left.
  maximizeResourceAllocation: on => {
    const heap = on.yarnMemory - 1408;
    const executor = min(on.yarnMemory, withOverhead(heap, 0.1));
    const master = min(on.yarnMemory, masterFor(on, heap));
    return { master, executor, cores: on.vcpus, count: on.nodes };
  },
  'sagemaker-spark-container': on => {
    const cores = min(5, on.vcpus - 1);
    const k = floor((on.vcpus - 1) / cores);
    const executor = floor((0.95 * on.ram - 1024) / k);
    const master = masterFor(on, floor(0.9 * executor));
    return { master, executor, cores, count: k * on.nodes - 1 };
  }
};
