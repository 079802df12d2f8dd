import { HOUR, MINUTE, SECOND } from '../duration';
import { expiryOf, warningsDue } from './expiry';

const now = 100 * HOUR;
const limits = { idle: { value: HOUR, source: 'livy.conf' }, skipBusy: false };
const session = {
  state: 'busy',
  createdAt: now - HOUR,
  activeAt: now - MINUTE
};
const idle = { guardedUntil: now + 8 * HOUR };
const running = { ...idle, running: { since: now } };
const countdown = [{ kind: 'idle', at: now + 59 * MINUTE, span: HOUR }];

it('counts down from the last activity', () => {
  expect(expiryOf(session, idle, limits, now)).toEqual({
    deadlines: countdown
  });
});

it('is held by a running cell until that stalls', () => {
  expect(expiryOf(session, running, limits, now)).toEqual({
    hold: { by: 'cell', until: now + 8 * HOUR },
    deadlines: [{ kind: 'stall', at: now + 8 * HOUR, span: 8 * HOUR }]
  });
});

it.each([
  ['the cell has stalled', session, { ...running, guardedUntil: now }],
  ['the lease has lapsed', { ...session, leaseUntil: now }, idle],
  ['keep-alive is refused', { ...session, touchProblem: {} }, running],
  ['Livy is out of reach', { ...session, problem: {} }, running],
  [
    'the kernel is out of reach',
    { ...session, leaseUntil: now + HOUR },
    undefined
  ]
])('counts down when %s', (_, session, kernel) => {
  expect(expiryOf(session, kernel, limits, now)).toEqual({
    deadlines: countdown
  });
});

it('does not count a busy session that Livy skips', () => {
  expect(expiryOf(session, idle, { ...limits, skipBusy: true }, now)).toEqual({
    hold: { by: 'Livy' },
    deadlines: []
  });
});

it('counts a lifetime down under a lease too', () => {
  const leased = { ...session, leaseUntil: now + 4 * HOUR };
  const lifetime = { value: 2 * HOUR, source: 'Livy' };
  expect(
    expiryOf(leased, idle, { ...limits, lifetime }, now).deadlines
  ).toEqual([{ kind: 'lifetime', at: now + HOUR, span: 2 * HOUR }]);
});

it('claims nothing once the session has outlived the limit', () => {
  const old = { activeAt: now - 2 * HOUR, seenAt: now };
  expect(expiryOf(old, idle, limits, now)).toEqual({ deadlines: [] });
});

it('claims nothing when the last activity is unknown', () => {
  expect(expiryOf({}, idle, limits, now)).toEqual({ deadlines: [] });
});

it.each([
  [HOUR, 10 * MINUTE + 1, 0],
  [HOUR, 10 * MINUTE, 1],
  [HOUR, 2 * MINUTE, 2],
  [MINUTE, 31 * SECOND, 0],
  [MINUTE, 30 * SECOND, 1],
  [MINUTE, 6 * SECOND, 2]
])(
  'of a limit of %d ms with %d left, %d warnings are due',
  (span, left, due) => {
    const leads = [10 * MINUTE, 2 * MINUTE];
    expect(warningsDue({ at: now + left, span }, leads, now)).toBe(due);
  }
);
