import type { KernelSettings, LivyRequest } from '../configure/request';

/** Why a request got no usable answer. */
export interface Problem {
  kind:
    | 'status' // The service answered with an error.
    | 'unreachable' // Never sent: no connection could be made.
    | 'tls' // Never sent: the certificate was not trusted.
    | 'missing' // Never sent: no address, credentials, region or library.
    | 'invalid' // Never sent: the request itself was malformed.
    | 'timeout'
    | 'cut-short'
    | 'garbled'
    | 'too-large'
    | 'redirected'
    | 'kernel';
  detail: string;
  status?: number | null;
  /** AWS's error code, such as `ThrottlingException`. */
  code?: string | null;
}

/** A session as Livy lists it. */
export interface LivySession {
  id: number;
  state: string;
  name?: string | null;
  appId?: string | null;
  owner?: string | null;
  proxyUser?: string | null;
  appInfo?: { sparkUiUrl?: string | null; driverLogUrl?: string | null } | null;
  /** From Livy 0.8: the idle limit. From 0.9: the lifetime. */
  ttl?: string | null;
  /** From Livy 0.9. */
  idleTimeout?: string | null;
}

export interface Statement {
  /** Also the Spark job group. */
  id: number;
  cellId: string | null;
  state: string;
  progress: number;
  postedAt: number;
  endedAt?: number;
}

/** What the probe knows of one of the kernel's sessions. Times are epoch ms on the browser's clock. */
export interface Session {
  /** sparkmagic's name for it; the user's own in plain IPython. */
  name: string;
  endpoint: string;
  /** Null until Livy has accepted the request. */
  id: number | null;
  appId: string | null;
  request: LivyRequest;
  state?: string;
  reply?: LivySession;
  /** The last few, oldest first. */
  statements: Statement[];
  createdAt?: number;
  /** Livy's idle clock restarted at this time or later. */
  activeAt?: number;
  seenAt?: number;
  endedAt?: number;
  /** Livy no longer lists it, lists another under its id, or sparkmagic or we deleted it. */
  end?: 'gone' | 'replaced' | 'deleted' | 'stopped';
  /** When Livy first refused a connection, since the session was last seen. */
  refusedAt?: number;
  leaseUntil?: number;
  stopAfterRun?: boolean;
  /** The end of the log when it was last seen starting. */
  startingLog?: string[];
  /** What sparkmagic raised when the start failed. */
  startError?: { type: string; message: string };
  problem?: Problem;
  touchProblem?: Problem;
}

export interface KernelState extends KernelSettings {
  /** Null until sparkmagic is loaded. */
  host: 'kernel' | 'ipython' | null;
  /** The kernel's own Livy. Plain IPython has only its sessions'. */
  endpoint?: string;
  running?: { cellId?: string; since: number };
  /** When keep-alive gives up on the running cell, unless its progress moves. */
  guardedUntil: number;
  sessions: Session[];
}

/** An application as YARN reports it. */
export interface Application {
  id: string;
  name: string;
  user: string;
  queue: string;
  state: string;
  finalStatus: string;
  diagnostics: string;
  /** -1 once the application has ended, as are the next two. */
  allocatedMB: number;
  allocatedVCores: number;
  runningContainers: number;
  startedTime: number;
  elapsedTime: number;
  finishedTime: number;
  applicationTags: string;
  trackingUrl?: string;
  amContainerLogs?: string;
}

export type Phase = 'starting' | 'live' | 'failed' | 'died' | 'stopped';

const ENDED_STATES = ['shutting_down', 'error', 'dead', 'killed', 'success'];

export function phaseOf(session: Session): Phase {
  if (session.end === 'stopped') {
    return 'stopped';
  }
  if (session.startError) {
    return session.startError.type === 'KeyboardInterrupt'
      ? 'stopped'
      : 'failed';
  }
  if (session.end === 'deleted') {
    return 'stopped';
  }
  const state = session.state ?? 'starting';
  if (session.end || ENDED_STATES.includes(state)) {
    return 'died';
  }
  return state === 'starting' || state === 'not_started' ? 'starting' : 'live';
}

/** Whether the session holds, or waits for, room on the cluster. */
export function isAlive(session: Session | undefined): session is Session {
  return !!session && ['starting', 'live'].includes(phaseOf(session));
}

/** Livy reuses ids after a restart, so the application is part of the identity. */
export function identityOf(
  endpoint: string,
  { id, appId }: { id: number | null; appId?: string | null }
): string {
  return `${endpoint} ${id} ${appId ?? ''}`;
}
