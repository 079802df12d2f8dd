import type { Cluster } from './cluster';
import { containersOf } from './containers';
import { cluster } from './fixtures/clusters';
import { grantedExecutors } from './placement';

const granted = (on: Cluster, driver: string, heap: string, cores = 2) =>
  grantedExecutors(
    on,
    containersOf(on, {
      'spark.driver.memory': driver,
      'spark.executor.memory': heap,
      'spark.executor.cores': `${cores}`
    })
  );
const three = (changes: Partial<Cluster> = {}) =>
  cluster('3 m5.xlarge', changes);
const queue = (limits: Partial<Cluster['queue']>) =>
  three({ queue: { name: 'q', otherUsers: 0, ...limits } });

it.each([
  ['1000M', '9984M', 2],
  ['6000M', '4269M', 5],
  ['1000M', '4576M', 6],
  ['1000M', '10500M', 0]
])('with a %s driver and %s executors, grants %d', (driver, heap, count) => {
  expect(granted(three(), driver, heap)).toBe(count);
});

it('counts vcores only under the dominant calculator', () => {
  expect(granted(three(), '1g', '1g')).toBe(23);
  expect(granted(three({ countsCores: true }), '1g', '1g')).toBe(5);
});

it('refuses too many vcores under either calculator', () => {
  expect(granted(three(), '1g', '1g', 5)).toBe(0);
});

it('stops below a queue’s maximum, and one past a user’s limit', () => {
  const limit = { memory: 10_000, cores: 12 };
  expect(granted(queue({ room: limit }), '1g', '2g')).toBe(3);
  expect(granted(queue({ userRoom: limit }), '1g', '2g')).toBe(4);
});

it('grants nothing to a driver over the AM limit', () => {
  const masterRoom = { memory: 1000, cores: 1 };
  expect(granted(queue({ masterRoom }), '1g', '2g')).toBe(0);
});

it('puts the driver only where labels allow', () => {
  const mixed = cluster('1 m5.xlarge + 1 m5.2xlarge');
  const nodes = mixed.nodes.map((node, i) => ({ ...node, runsMaster: i < 1 }));
  expect(granted(mixed, '1g', '20000M')).toBe(0);
  expect(granted({ ...mixed, nodes }, '1g', '20000M')).toBe(1);
});
