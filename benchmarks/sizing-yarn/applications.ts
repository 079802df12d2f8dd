import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import type { DeployMode, SparkConf } from '../../src/core/sizing/cluster';
import type { Sandbox } from '../../ui-tests/support/bench';
import type { Json } from '../../ui-tests/support/rest';
import type { Scenario } from './scenarios';

/** Should a trial be cut short, its processes end by themselves after this long. */
const LIFETIME_SECONDS = 300;

export interface Running {
  id: string;
  stop(): Promise<void>;
}

async function kill({ yarn }: Sandbox, id: string): Promise<void> {
  await yarn.send('PUT', `/apps/${id}/state?user.name=tests`, {
    state: 'KILLED'
  });
  await yarn.until(`/apps/${id}`, ({ app }) => app.finishedTime > 0);
}

/** Another user's application, which only holds its first container. */
export async function startNeighbour(
  sandbox: Sandbox,
  { neighbour, queue }: Scenario
): Promise<Running | undefined> {
  if (!neighbour) {
    return undefined;
  }
  const { yarn } = sandbox;
  const { memory, vCores, sharesQueue } = neighbour;
  const as = '?user.name=neighbour';
  const reply = await yarn.send('POST', `/apps/new-application${as}`);
  const id = reply['application-id'];
  await yarn.send('POST', `/apps${as}`, {
    'application-id': id,
    queue: queue && !sharesQueue ? 'other' : 'default',
    resource: { memory, vCores },
    'am-container-spec': { commands: { command: `sleep ${LIFETIME_SECONDS}` } }
  });
  await yarn.until(`/apps/${id}`, ({ app }) => app.runningContainers === 1);
  return { id, stop: () => kill(sandbox, id) };
}

/**
 * Real Spark makes the requests, but its executors' `java` only waits: two cores
 * could not start dozens of JVMs.
 */
export async function startSpark(
  sandbox: Sandbox,
  deployMode: DeployMode,
  conf: SparkConf
): Promise<Running> {
  const folder = mkdtempSync(join(tmpdir(), 'emr-spark-'));
  const script = join(folder, 'wait.py');
  mkdirSync(join(folder, 'bin'));
  writeFileSync(
    join(folder, 'bin/java'),
    `#!/bin/sh\nexec sleep ${LIFETIME_SECONDS}\n`,
    { mode: 0o755 }
  );
  writeFileSync(
    script,
    `import pyspark, time\nsc = pyspark.SparkContext()\ntime.sleep(${LIFETIME_SECONDS})\n`
  );
  const tag = folder.slice(-6).toLowerCase();
  const settings = Object.entries({
    ...conf,
    'spark.executorEnv.JAVA_HOME': folder,
    'spark.yarn.tags': tag,
    'spark.yarn.maxAppAttempts': 1,
    'spark.yarn.submit.waitAppCompletion': false,
    'spark.ui.enabled': false
  }).flatMap(([key, value]) => ['--conf', `${key}=${value}`]);
  const submit = spawn(
    'spark-submit',
    ['--deploy-mode', deployMode, ...settings, script],
    { env: sandbox.cluster.steps.env, stdio: 'ignore', detached: true }
  );
  const { apps }: Json = await sandbox.yarn.until(
    `/apps?applicationTags=${tag}`,
    ({ apps }) => apps?.app?.length || submit.exitCode
  );
  if (!apps?.app) {
    throw new Error(`spark-submit refused ${JSON.stringify(conf)}`);
  }
  const { id } = apps.app[0];
  const stop = async (): Promise<void> => {
    await kill(sandbox, id);
    if (submit.exitCode === null) {
      process.kill(-submit.pid!, 'SIGKILL');
    }
    rmSync(folder, { recursive: true });
  };
  return { id, stop };
}
