import { EMR_DEFAULTS } from './cluster';
import { cluster, planned } from './fixtures/clusters';
import { plan } from './plan';
import { describeRefusal, type Refusal } from './refusal';
import { DEFAULT_REQUEST } from './request';

const three = cluster('3 m5.xlarge');
const large = cluster('10 m5.4xlarge');
const coresOf = ({ executors, executor }: ReturnType<typeof planned>) =>
  executors * executor.cores;

it('uses every core, and leaves the driver its room', () => {
  expect(planned(three)).toMatchObject({
    executors: 3,
    executor: { cores: 4, memory: 12288 - 2432 }
  });
});

it('replans around a pinned driver', () => {
  const { conf, executors } = planned(three, { pins: { driverMemory: 6000 } });
  expect(conf['spark.driver.memory']).toBe('6000M');
  expect(conf['spark.driver.maxResultSize']).toBe('3000M');
  expect(executors).toBe(5);
});

it('gives each preset what it names', () => {
  const { executor, driver } = planned(large);
  const heavy = planned(large, { preset: 'memory-heavy' }).executor;
  expect(heavy.heap / heavy.cores).toBeGreaterThan(
    (1.9 * executor.heap) / executor.cores
  );
  const python = planned(large, { preset: 'python-heavy' }).executor;
  expect(python.overhead / python.heap).toBeCloseTo(0.4);
  expect(
    planned(large, { preset: 'large-driver' }).driver.heap
  ).toBeGreaterThan(4 * driver.heap);
});

it('takes a percentage, or an equal part with the queue’s other users', () => {
  expect(coresOf(planned(large, { share: 25 }))).toBe(40);
  const shared = { ...large, queue: { name: 'q', otherUsers: 3 } };
  expect(coresOf(planned(shared, { share: 'fair' }))).toBe(40);
});

it('says so when there is no room for another driver', () => {
  expect(
    planned(cluster('1 c4.large', { deployMode: 'client' }), { share: 'fair' })
      .warnings
  ).toEqual([expect.stringMatching(/no room for another driver/)]);
});

it('says so when the AM limit would hold another driver back', () => {
  const masterQuota = { memory: 3712, cores: 1 };
  const limited = {
    ...three,
    queue: { name: 'q', otherUsers: 0, masterQuota }
  };
  expect(planned(limited, { share: 'fair' }).warnings).toEqual([
    expect.stringMatching(/limits application masters/)
  ]);
});

it('plans around settings that it does not write', () => {
  const kept = {
    'spark.memory.offHeap.enabled': 'true',
    'spark.memory.offHeap.size': '2g',
    'spark.task.cpus': '2'
  };
  const { executor, conf } = planned(three, { kept });
  expect(executor).toMatchObject({ offHeap: 2048, memory: 9856 });
  expect(conf['spark.default.parallelism']).toBe('12');
});

it('keeps a notebook’s fixed allocation unless told otherwise', () => {
  const kept = { 'spark.dynamicAllocation.enabled': 'false' };
  expect(planned(three, { kept }).conf['spark.executor.instances']).toBe('3');
  expect(planned(three, { kept, fixed: false }).remove).toContain(
    'spark.executor.instances'
  );
});

it('overrides a default count that would be above its cap', () => {
  const defaults = { ...EMR_DEFAULTS, 'spark.executor.instances': '50' };
  const { conf } = planned({ ...three, defaults });
  expect(conf['spark.executor.instances']).toBe('2');
});

it('tracks shuffles where there is no shuffle service', () => {
  const key = 'spark.dynamicAllocation.shuffleTracking.enabled';
  expect(planned(three).conf[key]).toBeUndefined();
  expect(planned({ ...three, defaults: {} }).conf[key]).toBe('true');
});

it('fits the smallest node that may come, and grows only when asked', () => {
  const growth = { sizes: [{ memory: 6144, cores: 4 }], moreNodes: 10 };
  const scaling = { ...cluster('2 c5.4xlarge'), growth };
  expect(planned(scaling).executor.memory).toBeLessThanOrEqual(6144);
  expect(coresOf(planned(scaling))).toBe(32);
  // Of 72 cores: the driver takes the place of one small executor.
  expect(coresOf(planned(scaling, { grow: true }))).toBe(70);
});

it.each([
  [{ driverMemory: 20_480 }, /needs 22G with .* is 12G.* driver memory 11171M/],
  [{ executorMemory: 12_288 }, /container is 12G.* executor memory 10347M/],
  [{ executorCores: 8 }, /more than the 4 .* executor cores 4/],
  [{ maxExecutors: 99 }, /and 99 executors.* executors 12/],
  [{ driverMemory: 100 }, /under 512M.* driver memory 512M/]
])('refuses %j with the nearest request that works', (pins, message) => {
  const refusal = plan(three, { ...DEFAULT_REQUEST, pins }) as Refusal;
  expect(describeRefusal(refusal)).toMatch(message);
});

it('refuses a cluster with no nodes', () => {
  expect(plan({ ...three, nodes: [] })).toEqual({
    refused: 'YARN has no running node.'
  });
});
