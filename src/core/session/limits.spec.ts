import { HOUR, MINUTE } from '../duration';
import { CHECK_KEY, limitsOf, TIMEOUT_KEY } from './limits';

// The keys that each version's SessionInfo adds to a session's reply.
const livy07 = { id: 0, state: 'idle' };
const livy08 = { ...livy07, ttl: null };
const livy09 = { ...livy08, idleTimeout: null };
const livyConf = { [TIMEOUT_KEY]: '2h' };
const classification = { [TIMEOUT_KEY]: '3h' };
const setting = 4 * HOUR;
const TTL_CHECK = 'livy.server.session.ttl-check';

it.each([
  [{ reply: { ...livy08, ttl: '10m' }, livyConf }, 10 * MINUTE, 'Livy'],
  [
    { reply: { ...livy09, idleTimeout: '5m', ttl: '9h' }, livyConf },
    5 * MINUTE,
    'Livy'
  ],
  [{ reply: { ...livy09, ttl: '9h' }, livyConf }, 2 * HOUR, 'livy.conf'],
  [{ reply: livy07, livyConf, classification, setting }, 2 * HOUR, 'livy.conf'],
  [{ reply: livy07, livyConf: {}, setting }, HOUR, 'livy.conf'],
  [{ reply: livy08, classification, setting }, 3 * HOUR, 'EMR API'],
  [{ classification: {}, setting }, setting, 'your setting'],
  [{}, HOUR, 'assumed']
])('finds the idle limit in %j', (clues, value, source) => {
  expect(limitsOf(clues).idle).toEqual({ value, source });
});

it("voids the session's own limits when the check is off", () => {
  const reply = { ...livy09, idleTimeout: '5m', ttl: '1h' };
  const conf = { [CHECK_KEY]: 'False', [TTL_CHECK]: 'true' };
  expect(limitsOf({ reply, livyConf: conf })).toEqual({
    idle: { value: Infinity, source: 'livy.conf' },
    skipBusy: false
  });
});

it.each([
  [livy09, { [TTL_CHECK]: 'true' }, 8 * HOUR],
  [{ ...livy09, ttl: '2h' }, { [TTL_CHECK]: 'true' }, 2 * HOUR],
  [{ ...livy09, ttl: '2h' }, undefined, 2 * HOUR],
  [{ ...livy09, ttl: '2h' }, {}, undefined],
  [{ ...livy08, ttl: '2h' }, { [TTL_CHECK]: 'true' }, undefined]
])('finds the lifetime of %j under %j', (reply, livyConf, lifetime) => {
  expect(limitsOf({ reply, livyConf }).lifetime?.value).toBe(lifetime);
});
