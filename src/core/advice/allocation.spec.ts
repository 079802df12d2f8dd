import { describeAllocation } from './allocation';
import { executor, snapshotOf } from './fixtures/work';
import { Timeline } from './timeline';

const DYNAMIC = 'spark.dynamicAllocation';
const OFF = {
  [`${DYNAMIC}.enabled`]: 'false',
  'spark.executor.instances': '3'
};
const CACHED = { held: { cachedBlocks: 2 } };
const SHUFFLED = { held: { shuffleWriteBytes: 2 } };

test.each([
  [{ backlog: 30 }, 'Ramping up from 2 to 8 executors for 30 tasks'],
  [
    { backlog: 30, conf: { [`${DYNAMIC}.executorAllocationRatio`]: '0.5' } },
    'Ramping up from 2 to 4'
  ],
  [{ backlog: 30, conf: { 'spark.task.cpus': '4' } }, 'from 2 to 10'],
  [
    { backlog: 30, steadySeconds: 20 },
    'Waiting for YARN: it has granted 2 of 8'
  ],
  [{ backlog: 30, capacity: 2 }, 'and has no room for more'],
  [
    { backlog: 400, executors: 10 },
    'At maxExecutors (10): 400 tasks could use 100'
  ],
  [{ backlog: 3, capacity: 50 }, '3 tasks left to run, for up to 40 cores'],
  [{ backlog: 40, executors: 10 }, 'Enough executors for the backlog'],
  [{ idleSeconds: 20 }, 'Releasing 2 idle executors within 40 s'],
  [{ conf: { [`${DYNAMIC}.executorIdleTimeout`]: '120' } }, 'within 2 min'],
  [CACHED, 'Holding 1 idle executor for cached data'],
  [
    { ...CACHED, conf: { [`${DYNAMIC}.cachedExecutorIdleTimeout`]: '30s' } },
    'Releasing'
  ],
  [SHUFFLED, 'Releasing'],
  [
    { ...SHUFFLED, conf: { 'spark.shuffle.service.enabled': 'false' } },
    'Holding 1 idle executor for shuffle data'
  ],
  [{ conf: { [`${DYNAMIC}.minExecutors`]: '2' } }, 'Idle at minExecutors (2)'],
  [{ executors: 0 }, 'Idle with no executors'],
  [{ conf: OFF }, 'it has granted 2 of 3'],
  [{ conf: OFF, executors: 3 }, 'Dynamic allocation is off']
])('%j: %s', ({ conf, held, ...load }: Record<string, never>, sentence) => {
  const quiet = { executors: 2, backlog: 0, steadySeconds: 0, idleSeconds: 0 };
  expect(
    describeAllocation(snapshotOf([], conf, [executor(held)]), {
      ...quiet,
      ...load
    })
  ).toContain(sentence);
});

test('a timeline of a whole day stays small', () => {
  const timeline = new Timeline();
  for (let second = 0; second < 86_400; second++) {
    timeline.add(
      { at: second * 1000, executors: 1, needed: second % 7 },
      false
    );
  }
  expect(timeline.samples).toHaveLength(200);
});

test('a job between two samples restarts the idle time', () => {
  const timeline = new Timeline();
  const idleAt = (at, worked) => {
    timeline.add({ at, executors: 1, needed: 0 }, worked);
    return timeline.durations.idleSeconds;
  };
  expect([
    idleAt(1000, false),
    idleAt(6000, false),
    idleAt(9000, true)
  ]).toEqual([0, 5, 0]);
});
