import { setTimeout } from 'node:timers/promises';

import {
  type Advised,
  adviseOnCell,
  adviseOnIdling,
  choose
} from '../../src/core/advice/advise';
import { jobsOf } from '../../src/core/advice/metrics';
import type { LivyRequest } from '../../src/core/configure/request';
import { type Cluster, EMR_DEFAULTS } from '../../src/core/sizing/cluster';
import { clusterFromYarn } from '../../src/core/sizing/yarn-cluster';
import { SparkCollector } from '../../src/remote/spark-collector';
import type { Yarn } from '../../src/remote/yarn';
import { readYarnConf, readYarnState } from '../../src/remote/yarn-state';
import type { LivyApi } from '../../ui-tests/support/livy';
import { PRELUDE } from './setup';

export interface Site {
  livy: LivyApi;
  yarn: Yarn;
}

export interface Run {
  /** The statement's id, which is its job group. */
  id: number;
  seconds: number;
  error?: string;
}

/** The live cluster, with what the application holds counted as free. */
export async function readCluster(
  { yarn }: Site,
  appId?: string
): Promise<Cluster> {
  const state = await readYarnState(yarn, await readYarnConf(yarn), appId);
  // The sandbox has no shuffle service.
  const defaults = {
    ...EMR_DEFAULTS,
    'spark.shuffle.service.enabled': 'false'
  };
  return clusterFromYarn(state, { deployMode: 'cluster', defaults, conf: {} });
}

/** Reads until the value passes or the time is up, and gives the last value. */
export async function until<T>(
  read: () => Promise<T>,
  passes: (value: T) => boolean,
  seconds: number
): Promise<T> {
  const deadline = Date.now() + seconds * 1000;
  let value = await read();
  while (!passes(value) && Date.now() < deadline) {
    await setTimeout(250);
    value = await read();
  }
  return value;
}

/** A Livy session, watched by the same collector as the sidebar uses. */
export class Session {
  static async use(
    site: Site,
    request: LivyRequest,
    work: (session: Session) => Promise<void>
  ): Promise<void> {
    try {
      // With a heartbeat limit, Livy ends the session if this process is killed.
      const { id, appId } = await site.livy.startSession({
        ...request,
        heartbeatTimeoutInSecond: 60
      });
      const session = new Session(site, id, appId);
      await session.must(`${PRELUDE}\nfirst_session = spark`);
      await work(session);
    } finally {
      await site.livy.cleanUp();
      // YARN frees the containers a little later, and the next plan would count them as held.
      await until(
        () => readCluster(site),
        ({ nodes }) => nodes.every(node => !node.others.memory),
        60
      );
    }
  }

  private constructor(
    private readonly _site: Site,
    private readonly _id: number,
    private readonly _appId: string
  ) {
    this._collector = new SparkCollector(
      path => this.spark(path),
      () => _site.yarn.sparkProperties(_appId)
    );
  }

  async run(code: string): Promise<Run> {
    const { id, started, completed, output } = await this._site.livy.run(
      this._id,
      code
    );
    return { id, seconds: (completed - started) / 1000, error: output.evalue };
  }

  async must(code: string): Promise<Run> {
    const run = await this.run(code);
    if (run.error) {
      throw new Error(`${code}\nfailed: ${run.error}`);
    }
    return run;
  }

  spark(path: string): Promise<unknown> {
    return this._site.yarn.spark(this._appId, path);
  }

  async executors(): Promise<number> {
    const app = await this._site.yarn.application(this._appId);
    return app.runningContainers - 1;
  }

  /** What the sidebar would list after this statement, and so long idle. */
  async adviceFor({ id }: Run, idleSeconds: number): Promise<Advised[]> {
    const containers = (await this.executors()) + 1;
    // Spark's listener can trail the end of the statement.
    const snapshot = await until(
      () => this._collector.update({ containers, cellEnded: true }),
      ({ jobs }) => jobs.every(job => job.status !== 'running'),
      5
    );
    const cluster = await readCluster(this._site, this._appId);
    return choose([
      ...adviseOnCell(snapshot, jobsOf([id], snapshot), cluster),
      ...adviseOnIdling(snapshot, idleSeconds)
    ]);
  }

  private readonly _collector: SparkCollector;
}
