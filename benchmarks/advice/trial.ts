import { setTimeout } from 'node:timers/promises';

import type { Advised } from '../../src/core/advice/advise';
import { settingsCode } from '../../src/core/advice/remedy';
import { readRequest, writeConfigure } from '../../src/core/configure/cell';
import { mergeConfigure } from '../../src/core/configure/merge';
import {
  type LivyRequest,
  toSparkConf
} from '../../src/core/configure/request';
import type { Cluster } from '../../src/core/sizing/cluster';
import { plan } from '../../src/core/sizing/plan';
import { describeRefusal } from '../../src/core/sizing/refusal';
import { requestFrom } from '../../src/core/sizing/request';
import { toLivyRequest } from '../../src/core/sizing/settings';
import { median } from '../support/figures';
import { readCluster, type Run, Session, type Site, until } from './session';
import { SESSIONS } from './setup';
import type { Workload } from './workloads';

/** Past five of the dynamic session's idle timeouts. */
const IDLE_SECONDS = 21;

/** One workload at one size: its twin, its fault, and its fix. */
export class Trial {
  falseAlarms: Advised[] = [];
  advice: Advised[] = [];
  /** Median seconds. */
  before?: number;
  after?: number;
  /** Whether a crash now finishes, or idle executors went. */
  cured?: boolean;

  constructor(
    readonly workload: Workload,
    readonly size: number,
    private readonly _folder: string
  ) {}

  /** The planted fault counts as found only if it is the first thing said. */
  get found(): boolean {
    return this.advice[0]?.rule === this.workload.rule;
  }

  async diagnose(session: Session): Promise<void> {
    const { input = '', twin, fault = '', cell, kind } = this.workload;
    await session.must(`${this._freshStart}\n${input}`);
    // The twin goes first, so that the fault does not pay for warming up.
    this.falseAlarms = await this._advice(session, await session.must(twin));
    await session.must(`${this._freshStart}\n${fault}`);
    const first = await session.run(cell(''));
    if (Boolean(first.error) !== (kind === 'crash')) {
      throw new Error(`${this.workload.name}: ${first.error ?? 'no crash'}`);
    }
    this.advice = await this._advice(session, first);
    if (this._isTimed) {
      this.before = await medianOfThree(session, cell(''), [first]);
    }
  }

  /** Applies a fix that keeps the session. */
  async fixInPlace(session: Session): Promise<void> {
    const { cell, copy, kind } = this.workload;
    const remedy = this.advice[0]?.remedy;
    if (!remedy || 'restart' in remedy) {
      return;
    }
    if ('set' in remedy) {
      await session.must(settingsCode(remedy.set, 'python'));
      this.after = await medianOfThree(session, cell(''));
    } else if (kind === 'idle') {
      await session.must(remedy.code);
      this.cured = !(await until(
        () => session.executors(),
        executors => !executors,
        IDLE_SECONDS
      ));
    } else if (copy) {
      await session.must(`path = f"{data}/copy"\n${copy.of}${remedy.code}`);
      this.after = await medianOfThree(session, copy.cell);
    } else {
      this.after = await medianOfThree(session, cell(remedy.code));
    }
  }

  /** Applies a fix that needs a new session. */
  async fixByRestart(site: Site): Promise<void> {
    const { cell, session: name } = this.workload;
    const remedy = this.advice[0]?.remedy;
    if (!remedy || !('restart' in remedy)) {
      return;
    }
    const request = replanned(
      await readCluster(site),
      SESSIONS[name],
      remedy.restart
    );
    await Session.use(site, request, async session => {
      await session.must(this._freshStart);
      if (this._isTimed) {
        this.after = await medianOfThree(session, cell(''));
      } else {
        this.cured = !(await session.run(cell(''))).error;
      }
    });
  }

  private async _advice(session: Session, run: Run): Promise<Advised[]> {
    const idleSeconds = this.workload.kind === 'idle' ? IDLE_SECONDS : 0;
    await setTimeout(idleSeconds * 1000);
    return session.adviceFor(run, idleSeconds);
  }

  private get _isTimed(): boolean {
    return ['slow', 'simulated'].includes(this.workload.kind);
  }

  /** A new SparkSession has none of the last workload's `spark.conf.set`s. */
  private get _freshStart(): string {
    const data = JSON.stringify(`${this._folder}/${this.workload.name}`);
    return `spark = first_session.newSession()\nn = ${this.size}\ndata = ${data}`;
  }
}

async function medianOfThree(
  session: Session,
  code: string,
  runs: Run[] = []
): Promise<number> {
  while (runs.length < 3) {
    runs.push(await session.must(code));
  }
  return median(runs.map(run => run.seconds));
}

/** What "Insert Spark config" makes of the session's cell, given these pins. */
function replanned(
  cluster: Cluster,
  request: LivyRequest,
  pins: Record<string, unknown>
): LivyRequest {
  const result = plan(cluster, {
    ...requestFrom(pins),
    kept: toSparkConf(request)
  });
  if ('refused' in result) {
    throw new Error(describeRefusal(result));
  }
  const cell = mergeConfigure(writeConfigure(request), toLivyRequest(result));
  return readRequest(cell)!;
}
