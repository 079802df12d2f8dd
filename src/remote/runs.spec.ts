import { journalOf, runOf } from '../core/step/fixtures/run';
import type { Run } from '../core/step/run';
import { RemoteError } from './remote-error';
import { Runs } from './runs';
import { Services } from './services';

const { tag, name } = runOf();
const refusal = new RemoteError('EMR', {
  kind: 'status',
  status: 400,
  code: 'AccessDeniedException',
  detail: 'No'
});

/** A running step, and services whose replies a test can change. */
function setUp(fields: Partial<Run> = {}) {
  const world = {
    step: 'RUNNING',
    app: { state: 'RUNNING', finalStatus: 'UNDEFINED' },
    denied: [] as string[],
    calls: [] as string[]
  };
  const replies: Record<string, () => unknown> = {
    files: () => ({}),
    list_steps: () => ({
      Steps: [
        {
          Id: 's-1',
          Name: name,
          Status: {
            State: world.step,
            Timeline: { StartDateTime: '1970-01-01T00:00:01Z' }
          }
        }
      ]
    }),
    cancel_steps: () => {
      world.step = 'CANCELLED';
      return { CancelStepsInfoList: [{ Status: 'SUBMITTED' }] };
    },
    GET: () => ({
      apps: {
        app: [
          {
            id: 'application_1_1',
            applicationTags: `team,${tag}`,
            ...world.app
          }
        ]
      }
    }),
    PUT: () => (world.app = { state: 'KILLED', finalStatus: 'KILLED' })
  };
  const call = async (
    _: string,
    kind: string,
    args: { operation?: string; method?: string }
  ) => {
    const asked =
      kind === 'http' ? (args.method ?? 'GET') : (args.operation ?? kind);
    world.calls.push(asked);
    return world.denied.includes(asked)
      ? Promise.reject(refusal)
      : replies[asked]();
  };
  const settings = {
    yarnUrl: 'http://yarn:8088',
    clusterId: 'j-1',
    region: ''
  };
  const journal = journalOf(
    runOf({
      state: 'running',
      id: 's-1',
      applicationId: 'application_1_1',
      ...fields
    })
  );
  const services = new Services({ call }, () => ({ settings }));
  const runs = new Runs({
    services,
    journal,
    endpoint: () => undefined,
    wait: jest.fn()
  });
  const followFor = async (seconds: number) => {
    for (let passed = 0; passed < seconds && runs.needsFollowing; passed += 2) {
      await runs.follow();
      jest.advanceTimersByTime(2000);
    }
  };
  const count = (asked: string) =>
    world.calls.filter(call => call === asked).length;
  return { world, runs, followFor, count, run: () => journal.get(tag) };
}

beforeEach(() => jest.useFakeTimers({ now: 0 }));
afterEach(() => jest.useRealTimers());

test('YARN is followed live, EMR once a minute, and neither after the end', async () => {
  const { world, runs, followFor, count, run } = setUp();
  await followFor(600);
  expect([count('GET'), count('list_steps')]).toEqual([300, 10]);

  world.app = { state: 'FINISHED', finalStatus: 'SUCCEEDED' };
  await followFor(2);
  expect(run()?.state).toBe('completed');
  world.step = 'COMPLETED';
  await followFor(10);
  expect(runs.needsFollowing).toBe(false);
});

test('a step that was cancelled elsewhere is not over while its application runs', async () => {
  const { world, followFor, count, run } = setUp();
  world.step = 'CANCELLED';
  await followFor(4);
  expect(run()).toMatchObject({ state: 'running', reported: 'cancelled' });
  expect(count('PUT')).toBe(0);
});

test('without the right to cancel steps, the application is killed', async () => {
  const { world, runs, run } = setUp();
  world.denied = ['cancel_steps'];
  await runs.cancel(tag);
  expect(run()?.state).toBe('cancelled');
});

test('a cancel that nobody takes is reported, and the run goes on', async () => {
  const { world, runs, run } = setUp();
  world.denied = ['cancel_steps', 'PUT'];
  await expect(runs.cancel(tag)).rejects.toBe(refusal);
  expect(run()?.state).toBe('running');
});

test("a cancel is not confirmed by another cluster's YARN", async () => {
  const { runs, count, run } = setUp({ target: 'j-OTHER' });
  await runs.cancel(tag);
  expect(run()).toMatchObject({ state: 'cancelled', unconfirmed: true });
  expect(count('PUT')).toBe(0);
});

test('a cancel that YARN missed is carried out when it is back', async () => {
  const { world, runs, followFor, run } = setUp();
  world.denied = ['GET'];
  await runs.cancel(tag);
  expect(run()).toMatchObject({ state: 'cancelled', unconfirmed: true });
  world.denied = [];
  await followFor(10);
  expect(world.app.state).toBe('KILLED');
  expect(run()).toMatchObject({ state: 'cancelled', unconfirmed: false });
});

test('a refusal is named until the service answers again', async () => {
  const { world, runs, followFor } = setUp();
  world.denied = ['list_steps'];
  await followFor(30);
  expect(runs.problem).toBe(refusal);
  world.denied = [];
  await followFor(60);
  expect(runs.problem).toBeUndefined();
});
