import { userInfo } from 'node:os';
import { setTimeout } from 'node:timers/promises';

import {
  type Cluster,
  EMR_DEFAULTS,
  total
} from '../../src/core/sizing/cluster';
import type { Application } from '../../src/core/session/types';
import { findInstanceType } from '../../src/core/sizing/instance-types';
import { grantedExecutors } from '../../src/core/sizing/placement';
import { plan } from '../../src/core/sizing/plan';
import { describeRefusal } from '../../src/core/sizing/refusal';
import { clusterFromYarn } from '../../src/core/sizing/yarn-cluster';
import { readYarnConf, readYarnState } from '../../src/remote/yarn-state';
import type { Sandbox } from '../../ui-tests/support/bench';
import { yarnAt } from '../support/yarn';
import { startNeighbour, startSpark } from './applications';
import { type Scenario, schedulerOf } from './scenarios';

export interface Outcome {
  /** The plan's executors: what must be granted wherever the driver lands. */
  planned: number;
  /** What the model says YARN grants, given where the driver did land. */
  predicted: number;
  granted: number;
}

/** Each node reports twice a second, and can be given a container each time. */
const QUIET_MS = 2500;
const PATIENCE_MS = 45_000;

/** Reads the cluster with the extension's own reader, but not through a kernel. */
async function readCluster(
  url: string,
  { deployMode }: Scenario
): Promise<Cluster> {
  const yarn = yarnAt(url);
  return clusterFromYarn(await readYarnState(yarn, await readYarnConf(yarn)), {
    deployMode,
    defaults: EMR_DEFAULTS,
    conf: {},
    proxyUser: userInfo().username
  });
}

/** The executors that an application has once it has those expected and gets no more. */
async function settled(
  { yarn }: Sandbox,
  id: string,
  expected: number
): Promise<number> {
  const deadline = Date.now() + PATIENCE_MS;
  await yarn.until(
    `/apps/${id}`,
    ({ app }) => app.runningContainers > expected || Date.now() > deadline
  );
  await setTimeout(QUIET_MS);
  return (await yarn.app(id)).runningContainers - 1;
}

/** The MiB that running applications hold, but for one. */
async function heldByOthers({ yarn }: Sandbox, id?: string): Promise<number> {
  const { apps } = await yarn.get('/apps?states=ACCEPTED,RUNNING');
  return ((apps?.app ?? []) as Application[])
    .filter(app => app.id !== id)
    .reduce((sum, app) => sum + app.allocatedMB, 0);
}

/** A killed application's containers stay on their nodes for a moment. */
async function drained(sandbox: Sandbox): Promise<void> {
  const held = await heldByOthers(sandbox);
  await sandbox.yarn.until(
    '/nodes?states=RUNNING',
    ({ nodes }) =>
      (nodes.node as { usedMemoryMB: number }[]).reduce(
        (sum, node) => sum + node.usedMemoryMB,
        0
      ) <= held
  );
}

/** Plans for a scenario, has Spark ask for more than is predicted, and counts what YARN grants. */
export async function trial(
  sandbox: Sandbox,
  scenario: Scenario
): Promise<Outcome> {
  const { yarn } = sandbox;
  const { types, preset, driverMemory, deployMode } = scenario;
  await drained(sandbox);
  await yarn.setScheduler(schedulerOf(scenario));
  for (const [node, name] of types.entries()) {
    const { memory, cores } = findInstanceType(name)!.size;
    await yarn.resizeNode(node, { memory, vCores: cores });
  }
  const neighbour = await startNeighbour(sandbox, scenario);
  try {
    const cluster = await readCluster(sandbox.cluster.yarnUrl, scenario);
    const result = plan(cluster, {
      preset,
      share: 100,
      fixed: true,
      pins: { driverMemory }
    });
    if ('refused' in result) {
      throw new Error(describeRefusal(result));
    }
    const spark = await startSpark(sandbox, deployMode, {
      ...result.conf,
      'spark.executor.instances': `${2 * result.executors + 4}`
    });
    try {
      const { app } = await yarn.until(`/apps/${spark.id}`, ({ app }) =>
        ['RUNNING', 'FAILED'].includes(app.state)
      );
      const nodes = cluster.nodes.map(node => ({
        ...node,
        runsMaster: app.amHostHttpAddress.startsWith(`${node.name}:`)
      }));
      const predicted = grantedExecutors({ ...cluster, nodes }, result);
      const granted = await settled(sandbox, spark.id, predicted);
      const { memory } = total(nodes.map(node => node.others));
      if ((await heldByOthers(sandbox, spark.id)) !== memory) {
        throw new Error(
          'Another application changed during the trial. Run it with the sandbox to itself.'
        );
      }
      return { planned: result.executors, predicted, granted };
    } finally {
      await spark.stop();
    }
  } finally {
    await neighbour?.stop();
    await drained(sandbox);
  }
}
