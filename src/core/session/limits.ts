import { HOUR, parseLivyDuration } from '../duration';
import type { Fact, Source } from '../fact';
import type { LivySession } from './types';

export const TIMEOUT_KEY = 'livy.server.session.timeout';
export const CHECK_KEY = `${TIMEOUT_KEY}-check`;
const DEFAULT_IDLE = HOUR;
const DEFAULT_LIFETIME = 8 * HOUR;

type Conf = Record<string, string>;

export interface LimitClues {
  reply?: LivySession;
  /** The whole of livy.conf's session keys: one that is absent has Livy's default. */
  livyConf?: Conf;
  /** The cluster's `livy-conf` classification: only what was supplied. */
  classification?: Conf;
  /** The user's setting, in ms. */
  setting?: number;
}

/** When SessionManager.collectGarbage deletes a session. Durations are in ms. */
export interface Limits {
  /** Infinity when the timeout is turned off. */
  idle: Fact<number>;
  lifetime?: Fact<number>;
  skipBusy: boolean;
}

/** The request key for a session's own idle limit, if this Livy has one. */
export function idleLimitKey(
  reply: LivySession | undefined
): 'idleTimeout' | 'ttl' | undefined {
  // Livy 0.8 calls it `ttl`; 0.9 renames it, and makes `ttl` the lifetime.
  return (['idleTimeout', 'ttl'] as const).find(key => reply && key in reply);
}

export function limitsOf(clues: LimitClues): Limits {
  const { reply, livyConf, setting } = clues;
  const conf = livyConf ?? clues.classification ?? {};
  const source = livyConf ? 'livy.conf' : 'EMR API';
  const flag = (key: string): string => conf[key]?.trim().toLowerCase();
  if (flag(CHECK_KEY) === 'false') {
    return { idle: { value: Infinity, source }, skipBusy: false };
  }
  const key = idleLimitKey(reply);
  const idle =
    duration(key && reply?.[key], 'Livy') ??
    duration(conf[TIMEOUT_KEY], source) ??
    (setting && !livyConf
      ? { value: setting, source: 'your setting' }
      : { value: DEFAULT_IDLE, source: livyConf ? source : 'assumed' });
  const skipBusy = flag(`${CHECK_KEY}.skip-busy`) === 'true';
  const checksAge = flag('livy.server.session.ttl-check');
  if (key !== 'idleTimeout') {
    return { idle, skipBusy };
  }
  const own = duration(reply?.ttl, 'Livy');
  if (checksAge === 'true') {
    const lifetime = own ??
      duration(conf['livy.server.session.ttl'], source) ?? {
        value: DEFAULT_LIFETIME,
        source
      };
    return { idle, lifetime, skipBusy };
  }
  // Where the server's switch cannot be seen, a `ttl` that was asked for may be enforced.
  const mayBeOn = !livyConf && checksAge === undefined;
  return { idle, lifetime: mayBeOn ? own : undefined, skipBusy };
}

function duration(
  text: string | null | undefined,
  source: Source
): Fact<number> | undefined {
  const value = parseLivyDuration(text ?? '');
  return value === undefined ? undefined : { value, source };
}
