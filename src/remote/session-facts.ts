import type { Evidence } from '../core/session/evidence';
import type { LimitClues } from '../core/session/limits';
import { type LivySession, phaseOf, type Session } from '../core/session/types';
import { classification } from './aws';
import type { Carrier } from './probe';
import type { Services } from './services';

export type ServerConf = Pick<LimitClues, 'livyConf' | 'classification'>;
export type Records = Pick<Evidence, 'log' | 'app' | 'driverLog'>;
export interface Neighbour extends LivySession {
  /** MiB that it holds on YARN. */
  memory?: number;
}

/** Each of these sources only adds to what is known, so one that fails is left out. */
function optional<T>(source: Promise<T>): Promise<T | undefined> {
  return source.catch(() => undefined);
}

/** Livy's settings, which its own API does not reveal. */
export async function readServerConf(
  services: Services,
  session: Session
): Promise<ServerConf> {
  const { livy } = await services.files();
  // Livy reads the file once, so an edit since the session began is not in force.
  if (livy && livy.modifiedAt < (session.createdAt ?? Infinity)) {
    return { livyConf: livy.entries };
  }
  const cluster = await optional(services.emrCluster());
  return { classification: cluster && classification(cluster, 'livy-conf') };
}

export function readLog(carrier: Carrier, name: string): Promise<string[]> {
  return carrier.call('Livy', 'log', { name }) as Promise<string[]>;
}

/** What Livy and YARN recorded of a session that waits or has ended. */
export async function readRecords(
  carrier: Carrier,
  { yarn }: Services,
  session: Session
): Promise<Records> {
  const phase = phaseOf(session);
  const [log, app] = await Promise.all([
    phase === 'starting' ? undefined : readLog(carrier, session.name),
    session.appId ? optional(yarn.application(session.appId)) : undefined
  ]);
  if (!app || phase !== 'died') {
    return { log, app };
  }
  const outputs = await Promise.all([
    optional(yarn.masterLog(app, 'stderr')),
    optional(yarn.masterLog(app, 'stdout'))
  ]);
  return { log, app, driverLog: outputs.join('\n') };
}

/** Every session on the endpoint, largest first. */
export async function readNeighbours({
  livy,
  yarn
}: Services): Promise<Neighbour[]> {
  const sessions = await livy.sessions();
  const apps = sessions.some(session => session.appId)
    ? await optional(yarn.applications({ states: 'RUNNING,ACCEPTED' }))
    : [];
  const memory = new Map(apps?.map(app => [app.id, app.allocatedMB]));
  return sessions
    .map(session => ({ ...session, memory: memory.get(session.appId ?? '') }))
    .sort((a, b) => (b.memory ?? 0) - (a.memory ?? 0));
}
