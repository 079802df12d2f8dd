import { HOUR, MINUTE } from '../duration';
import { whyDied } from './died';
// Captured from the sandbox's Livy and YARN, and cut to the lines that name errors.
import endings from './fixtures/endings.json';
import { whyFailed, whyWaiting } from './not-started';
import { phaseOf } from './types';

const WHY = { starting: whyWaiting, failed: whyFailed, died: whyDied };
const diagnose = evidence => WHY[phaseOf(evidence.session)](evidence);

it.each(Object.entries(endings))('explains %s', (name, evidence) => {
  expect(diagnose(evidence)).toMatchObject({
    cause: name.replace(/-failed$/, ''),
    evidence: expect.stringMatching(/\w/)
  });
});

it('takes a short wait for YARN as usual', () => {
  const waiting = endings['queue-am-limit'];
  const app = { ...waiting.app, elapsedTime: 1000 };
  expect(diagnose({ ...waiting, app })).toBeUndefined();
});

describe('a session that Livy no longer lists', () => {
  const { limits } = endings.killed;
  const gone = {
    state: 'idle',
    end: 'gone',
    request: {},
    createdAt: 1,
    activeAt: 1
  };
  const lifetime = { value: 10 * MINUTE, source: 'Livy' };
  const heartbeat = { request: { heartbeatTimeoutInSecond: 60 }, seenAt: 1 };

  it.each([
    ['idle-timeout', { endedAt: HOUR + MINUTE }, limits],
    ['lifetime', { endedAt: 11 * MINUTE }, { ...limits, lifetime }],
    ['heartbeat', { ...heartbeat, endedAt: 5 * MINUTE }, limits],
    ['livy-restarted', { end: 'replaced', endedAt: MINUTE }, limits],
    ['unknown', { endedAt: 5 * MINUTE }, limits]
  ])('is put down to %s', (cause, facts, limits) => {
    expect(diagnose({ session: { ...gone, ...facts }, limits }).cause).toBe(
      cause
    );
  });
});

it("does not take an executor's memory error for the driver's", () => {
  const log = [
    'WARN TaskSetManager: Lost task 0.0: java.lang.OutOfMemoryError'
  ];
  expect(diagnose({ ...endings.killed, log }).cause).toBe('killed');
});
