import { formatDuration, MINUTE, SECOND } from '../duration';
import {
  type Diagnosis,
  type Evidence,
  findSymptom,
  lastError,
  linesOf,
  type Symptom
} from './evidence';

/** From YARN's diagnostics, which speak of the driver's container and not the executors'. */
const CONTAINER_ENDS: Symptom[] = [
  {
    cause: 'container-memory',
    pattern: /(Container \S+ )?is running .*beyond .*memory limit/i,
    summary:
      "YARN killed the driver's container for using more memory than it asked for.",
    fix: 'Raise `spark.driver.memoryOverhead`, which Python and pandas live in, or bring less data to the driver.'
  },
  {
    cause: 'node-lost',
    pattern: /(Container )?released on a \*lost\* node|exitCode: -100\b/,
    summary: 'The node that ran the driver was lost.',
    fix: 'If it was a Spot node, keep drivers on On-Demand nodes with `yarn.node-labels.am.default-node-label-expression`.'
  }
];

const HEAP: Symptom = {
  cause: 'driver-heap',
  // An executor's error, which the driver logs too, comes after "Lost task …".
  pattern:
    /^(# |Terminating due to |Exception in thread ".*" |User class threw exception: )?java\.lang\.OutOfMemoryError/,
  summary: 'The driver ran out of heap.',
  fix: 'Raise `driverMemory`, or bring less data to the driver with `collect`, `toPandas` and broadcasts.'
};

export function whyDied(evidence: Evidence): Diagnosis {
  const { session, log = [], app, driverLog } = evidence;
  const heading = log.findIndex(line => line.includes('YARN Diagnostics:'));
  const diagnostics = linesOf(
    app?.diagnostics,
    heading < 0 ? [] : log.slice(heading)
  );
  const output = linesOf(driverLog, log, app?.diagnostics);
  // A session that failed by itself stays listed; one that Livy ended does not.
  const failed = ['error', 'dead', 'killed'].includes(session.state ?? '');
  return (
    findSymptom(CONTAINER_ENDS, diagnostics) ??
    timedOut(evidence, failed) ??
    (failed ? findSymptom([HEAP], output) : undefined) ??
    restarted(evidence, failed) ??
    killed(evidence, failed) ??
    unknown(evidence, failed, lastError(output))
  );
}

function timedOut(
  { session, limits }: Evidence,
  failed: boolean
): Diagnosis | undefined {
  const { endedAt = 0, activeAt, createdAt, seenAt, refusedAt } = session;
  const { idle, lifetime } = limits;
  if (failed && idle.source === 'assumed') {
    return undefined;
  }
  const lasted = (since: number | undefined, limit: number): boolean =>
    !!since && (refusedAt ?? endedAt) - since >= limit - SECOND;
  if (lasted(activeAt, idle.value)) {
    return {
      cause: 'idle-timeout',
      summary: `Livy deleted the session after its idle limit of ${formatDuration(idle.value)}.`,
      evidence: `It ended ${formatDuration(endedAt - activeAt!)} after its last activity (limit: ${idle.source}).`,
      fix: 'Use Keep alive next time, or raise the limit.'
    };
  }
  if (lifetime && lasted(createdAt, lifetime.value)) {
    return {
      cause: 'lifetime',
      summary: `The session reached its lifetime of ${formatDuration(lifetime.value)}.`,
      evidence: `It was ${formatDuration(endedAt - createdAt!)} old (limit: ${lifetime.source}).`,
      fix: 'Ask for a longer `ttl` in the `%%configure` cell.'
    };
  }
  const heartbeat = Number(session.request.heartbeatTimeoutInSecond) * SECOND;
  if (!failed && heartbeat && lasted(seenAt, heartbeat)) {
    return {
      cause: 'heartbeat',
      summary: "Livy deleted the session when the kernel's heartbeat stopped.",
      evidence: `The kernel did not reach Livy for ${formatDuration(endedAt - seenAt!)}, as when its machine sleeps.`,
      fix: "Raise `livy_server_heartbeat_timeout_seconds` in sparkmagic's config.json, or set it to 0."
    };
  }
}

function restarted(
  { session: { end, id, refusedAt, endedAt = 0 } }: Evidence,
  failed: boolean
): Diagnosis | undefined {
  // On its way down Livy ends each session first.
  const wentDown = !!refusedAt && refusedAt < endedAt + MINUTE;
  if (wentDown || (end === 'replaced' && !failed)) {
    return {
      cause: 'livy-restarted',
      summary: 'Livy was restarted, which ends every session.',
      evidence:
        end === 'replaced'
          ? `Session ${id} is now someone else's, so this kernel has let go of the id.`
          : 'Livy refused connections for a while, and no longer lists the session.',
      fix: 'Start a new session. Changing `livy-conf` restarts Livy.'
    };
  }
}

function killed(
  { session, app }: Evidence,
  failed: boolean
): Diagnosis | undefined {
  if (failed && (app?.state ?? session.state)?.toUpperCase() === 'KILLED') {
    return {
      cause: 'killed',
      summary: 'The YARN application was killed.',
      evidence: app?.diagnostics || 'Livy reports the session as killed.',
      fix: 'Start a new session.'
    };
  }
}

function unknown(
  { session, limits }: Evidence,
  failed: boolean,
  error: string | undefined
): Diagnosis {
  const guessed = ['assumed', 'your setting'].includes(limits.idle.source);
  const idle = formatDuration(session.endedAt! - (session.activeAt ?? NaN));
  const quiet = session.activeAt ? `, ${idle} after its last activity` : '';
  return {
    cause: 'unknown',
    summary: 'The session ended, and the cause is unknown.',
    evidence: failed ? error : `Livy no longer lists it${quiet}.`,
    fix: failed
      ? 'Read the log below.'
      : `Someone may have deleted it, as \`%%cleanup\` does${guessed ? ", or Livy's idle limit is shorter than shown" : ''}.`
  };
}
