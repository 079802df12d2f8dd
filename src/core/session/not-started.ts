import { SECOND } from '../duration';
import {
  type Diagnosis,
  type Evidence,
  findSymptom,
  lastError,
  linesOf,
  type Symptom
} from './evidence';

// Every application waits for a NodeManager's heartbeat or two.
const USUAL_WAIT = 5 * SECOND;
const FREE_ROOM = 'Stop a session or application that is no longer needed';

/** From sparkmagic's own error, when Livy never accepted the request. */
const REFUSALS: Symptom[] = [
  {
    cause: 'unreachable',
    pattern: /Error sending http request/,
    summary: 'Livy could not be reached.',
    fix: "Check that the cluster and Livy are running, and the `url` in sparkmagic's config.json."
  },
  {
    cause: 'unauthorized',
    pattern: /Invalid status code '401'/,
    summary: "Livy did not accept the kernel's credentials (401).",
    fix: "Correct `auth`, `username` and `password` in sparkmagic's config.json, or renew your Kerberos ticket, then restart the kernel."
  },
  {
    cause: 'forbidden',
    pattern: /Invalid status code '403'/,
    summary: 'Livy does not allow you this session (403).',
    fix: "Remove `proxyUser` if you set one, or ask to be added to Livy's access list."
  },
  {
    cause: 'csrf',
    pattern: /Missing Required Header for CSRF/,
    summary: "Livy's CSRF filter refused sparkmagic's request.",
    fix: 'Add `"custom_headers": {"X-Requested-By": "sparkmagic"}` to sparkmagic\'s config.json, then restart the kernel.'
  },
  {
    cause: 'rejected',
    pattern: /Invalid status code '(400|500)'/,
    summary: "Livy rejected the session's settings.",
    fix: 'Correct the `%%configure` cell and run it again.'
  }
];

const FAILURES: Symptom[] = [
  {
    cause: 'container-too-large',
    pattern:
      /Required (executor|AM) memory.* above the max threshold|Invalid resource request/,
    summary:
      'The driver or an executor is larger than any container that YARN grants.',
    fix: 'Use Insert Spark config for sizes that fit, and run that cell.'
  },
  {
    cause: 'unknown-queue',
    pattern: /submitted .*to (unknown|non-leaf) queue/,
    summary: 'YARN has no such queue to run applications in.',
    fix: 'Correct or remove `queue` in the `%%configure` cell and run it again.'
  },
  {
    cause: 'package-not-found',
    pattern: /unresolved dependency:/,
    summary: 'A package could not be fetched.',
    fix: 'Check its coordinates in `spark.jars.packages`, and that the primary node reaches the repository.'
  },
  {
    cause: 'file-not-found',
    pattern: /FileNotFoundException.*(does not exist|No such file|not found)/,
    summary: 'A jar or file that the session needs was not found.',
    fix: 'Correct its path in the `%%configure` cell and run it again.'
  }
];

/** From CSAMContainerLaunchDiagnosticsConstants. */
const WAITS: Symptom[] = [
  {
    cause: 'queue-am-limit',
    pattern: /Queue's AM resource limit exceeded/,
    summary: "Other drivers already hold the queue's whole share for drivers.",
    fix: `${FREE_ROOM}, or ask for a smaller \`driverMemory\`. An administrator can raise \`maximum-am-resource-percent\`.`
  },
  {
    cause: 'user-am-limit',
    pattern: /User's AM resource limit exceeded/,
    summary:
      "Drivers of the same YARN user already hold that user's share for drivers.",
    fix: `${FREE_ROOM}, or ask for a smaller \`driverMemory\`.`
  },
  {
    cause: 'no-room',
    pattern:
      /waiting for resources to be assigned for AM|cluster resource is empty/,
    summary: 'No node has room for the driver.',
    fix: `${FREE_ROOM}, ask for a smaller \`driverMemory\`, or add nodes.`
  }
];

/** Why a session is still starting, if something is in its way. */
export function whyWaiting({ session, app }: Evidence): Diagnosis | undefined {
  if (app) {
    const stuck = app.state === 'ACCEPTED' && app.elapsedTime > USUAL_WAIT;
    return stuck ? findSymptom(WAITS, linesOf(app.diagnostics)) : undefined;
  }
  return findSymptom([...FAILURES, ...WAITS], linesOf(session.startingLog));
}

export function whyFailed({ session, log, app }: Evidence): Diagnosis {
  const error = session.startError?.message ?? '';
  const lines = linesOf(log, app?.diagnostics, error);
  const found =
    session.id === null
      ? findSymptom(REFUSALS, [error])
      : findSymptom(FAILURES, lines);
  const waited = findSymptom(WAITS, linesOf(log, session.startingLog));
  const seconds = /did not start up in (\S+) seconds/.exec(error)?.[1];
  if (!found && seconds) {
    const gaveUp = `sparkmagic gave up after ${seconds} s`;
    return waited
      ? { ...waited, summary: `${waited.summary.slice(0, -1)}, and ${gaveUp}.` }
      : {
          cause: 'gave-up',
          summary: `${gaveUp}, while the session was still starting.`,
          evidence: error,
          fix: "Raise `livy_session_startup_timeout_seconds` in sparkmagic's config.json, then restart the kernel."
        };
  }
  return (
    found ??
    waited ?? {
      cause: 'unknown',
      summary: 'The session did not start, and the cause is unknown.',
      evidence: lastError(lines) ?? error.split('\n')[0],
      fix: 'Read the log below.'
    }
  );
}
