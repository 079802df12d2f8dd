import { runOf } from './fixtures/run';
import { advance, isOpen, type Report, type RunState } from './run';

type Said = Report['state'] | null | undefined;
const report = (state: Said) => state && { state };

test.each<[RunState, Said, Said, RunState]>([
  // was, EMR says, YARN says, becomes
  ['unknown', undefined, null, 'unknown'],
  ['unknown', 'pending', null, 'pending'],
  ['unknown', undefined, 'running', 'running'],
  ['pending', undefined, 'pending', 'running'],
  ['running', 'pending', undefined, 'running'],
  ['running', 'running', 'completed', 'completed'],
  ['completed', 'running', undefined, 'completed'],
  ['completed', 'failed', 'completed', 'failed'],
  ['running', 'failed', null, 'failed'],
  ['running', 'cancelled', 'running', 'running'],
  ['cancelling', 'running', null, 'cancelling'],
  ['cancelling', 'cancelled', 'running', 'cancelling'],
  ['cancelling', 'cancelled', 'cancelled', 'cancelled'],
  ['cancelling', 'failed', 'cancelled', 'cancelled'],
  ['cancelling', 'cancelled', 'completed', 'completed']
])('%s, with EMR %s and YARN %s, becomes %s', (state, emr, yarn, expected) => {
  const run = advance(runOf({ state }), report(emr) ?? undefined, report(yarn));
  expect(run.state).toBe(expected);
});

test("a run stays open until EMR has confirmed YARN's news", () => {
  const run = advance(runOf(), undefined, { state: 'completed' });
  expect(isOpen(run, 0)).toBe(true);
  expect(isOpen(run, 3_600_000)).toBe(false);
  expect(isOpen(advance(run, { state: 'completed' }, undefined), 0)).toBe(
    false
  );
});

test('a cancel is confirmed only by YARN, unless the step never started', () => {
  const run = runOf({ state: 'cancelling' });
  const started = { state: 'cancelled', startedAt: 1 } as const;
  expect(advance(run, started, undefined).unconfirmed).toBe(true);
  expect(advance(run, started, null).unconfirmed).toBe(false);
  expect(advance(run, { state: 'cancelled' }, undefined).unconfirmed).toBe(
    false
  );
});
