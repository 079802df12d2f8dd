import * as v from 'valibot';

import { MINUTE, SECOND } from '../core/duration';
import type { Application } from '../core/session/types';
import type { StepSpec } from '../core/step/export';
import {
  advance,
  hasEnded,
  isOpen,
  type Report,
  type Run
} from '../core/step/run';
import { type Journal, submitOnce } from '../core/step/submit';
import { readFailure, readSubmitFailure } from '../core/step/traceback';
import { Batches } from './batches';
import type { RunOwner } from './run-owner';
import type { Services } from './services';
import { readOutput } from './step-output';
import { Steps } from './steps';

/** When the owner is asked out of turn, after YARN has seen a run end or after a cancel. */
const SOON = 5 * SECOND;
/** Long enough for a log that is not on YARN to reach S3. */
const MAX_EXPLANATIONS = 12;

export interface RunsOptions {
  services: Pick<Services, 'aws' | 'livy' | 'yarn'>;
  journal: Journal & { all(): Run[] };
  /** The address of the attached Livy. */
  endpoint(): string | undefined;
  wait(milliseconds: number): Promise<void>;
}

/** Submits, follows and cancels one notebook's runs. All that it learns goes into the journal. */
export class Runs {
  constructor(private readonly _options: RunsOptions) {
    this.steps = new Steps(_options.services.aws);
    this._batches = new Batches(_options.services.livy);
  }

  readonly steps: Steps;

  /** Why EMR, Livy or YARN could not be asked last time. */
  get problem(): Error | undefined {
    return [...this._problems.values()][0];
  }

  get needsFollowing(): boolean {
    return this._options.journal.all().some(run => this._isFollowed(run));
  }

  /** @param batch Livy's request, for a run that is a batch. */
  async submit(run: Run, step: StepSpec, batch: object = {}): Promise<Run> {
    const { journal, wait } = this._options;
    const submission = {
      upload: () => this.steps.upload(step),
      send: () =>
        run.via === 'step'
          ? this.steps.add(run.target, step)
          : this._batches.add(batch),
      find: async () => (await this._owner(run).reports([run]))[0],
      wait
    };
    this._sending.add(run.tag);
    try {
      return await submitOnce(run, submission, journal);
    } finally {
      this._sending.delete(run.tag);
      // A step that spark-submit refuses never shows on YARN.
      this._due.set(run.target, Date.now() + 3 * SOON);
    }
  }

  /** Asks YARN about every open run, and their owners if it is time or if `eager`. */
  async follow(eager = false): Promise<void> {
    const runs = this._options.journal
      .all()
      .filter(run => this._isFollowed(run));
    const open = runs.filter(isOpen);
    const targets = new Set(open.map(run => run.target));
    for (const key of this._problems.keys()) {
      if (!targets.has(key)) {
        this._problems.delete(key);
      }
    }
    await Promise.all(
      [...targets].map(target =>
        this._followTarget(
          open.filter(run => run.target === target),
          eager
        )
      )
    );
    await Promise.all(runs.map(({ tag }) => this._explain(tag)));
  }

  /** Cancels the step, which ends only spark-submit, and then its application. */
  async cancel(tag: string): Promise<void> {
    const run = this._options.journal.get(tag);
    if (!run || hasEnded(run.state)) {
      return;
    }
    this._update(run.tag, () => ({ state: 'cancelling' }));
    try {
      if (!hasEnded(run.reported)) {
        await this._owner(run).cancel(run);
      }
    } catch (error) {
      // Without the right to cancel steps, killing the application still ends one.
      if (!run.applicationId || !(await this._kill(run.applicationId))) {
        this._update(run.tag, ({ state }) => ({
          state: state === 'cancelling' ? run.state : state
        }));
        throw error;
      }
    }
    await this.follow(true);
    this._due.set(run.target, Date.now() + SOON);
  }

  private _isFollowed(run: Run): boolean {
    const tries = this._explained.get(run.tag)?.tries ?? 0;
    const unexplained =
      run.state === 'failed' && !run.failure && tries < MAX_EXPLANATIONS;
    return !this._sending.has(run.tag) && (isOpen(run) || unexplained);
  }

  private async _followTarget(runs: Run[], eager: boolean): Promise<void> {
    const [{ target, via }] = runs;
    const owner = this._owner(runs[0]);
    const attached =
      target ===
      (via === 'batch'
        ? this._options.endpoint()
        : (await this._options.services.aws.cluster()).id?.value);

    let reports: (Report | null)[] = [];
    if (
      (eager || Date.now() >= (this._due.get(target) ?? 0)) &&
      (attached || via === 'step')
    ) {
      this._due.set(target, Date.now() + owner.interval);
      reports = (await this._attempt(target, () => owner.reports(runs))) ?? [];
    }
    // YARN is asked second: once a step has ended, no application can follow.
    const applicationTags = runs.map(run => run.tag).join(',');
    const applications = attached
      ? await this._attempt('YARN', () =>
          this._options.services.yarn.applications({ applicationTags })
        )
      : undefined;

    for (const [index, { tag }] of runs.entries()) {
      const found = applications?.find(app =>
        app.applicationTags.split(',').includes(tag)
      );
      const application = applications && (found ? reportOf(found) : null);
      const before = this._options.journal.get(tag)?.state;
      const run = this._update(tag, run =>
        // A page that was closed in mid-request left this behind.
        advance(
          run.state === 'sending' ? { ...run, state: 'unknown' } : run,
          reports[index],
          application
        )
      );
      if (run?.state === 'cancelling' && found) {
        await this._kill(found.id);
      } else if (
        run &&
        isOpen(run) &&
        hasEnded(run.state) &&
        !hasEnded(before)
      ) {
        this._due.set(target, Date.now() + SOON);
      }
    }
  }

  private async _explain(tag: string): Promise<void> {
    const run = this._options.journal.get(tag);
    const { tries = 0, next = 0 } = this._explained.get(tag) ?? {};
    if (run?.state !== 'failed' || run.failure || Date.now() < next) {
      return;
    }
    this._explained.set(tag, { tries: tries + 1, next: Date.now() + MINUTE });
    // Until the output can be read, the run shows YARN's or EMR's reason.
    const output = await readOutput(
      this._options.services,
      run,
      'stdout'
    ).catch(() => undefined);
    if (output) {
      const failure =
        output.of === 'spark-submit'
          ? readSubmitFailure(output.text)
          : run.map && readFailure(output.text, run.map);
      this._update(tag, () => ({
        failure,
        map: failure ? undefined : run.map
      }));
    }
  }

  private async _kill(applicationId: string): Promise<boolean> {
    const path = `ws/v1/cluster/apps/${encodeURIComponent(applicationId)}/state`;
    const options = { method: 'PUT', body: { state: 'KILLED' } } as const;
    const reply = await this._attempt('kill', () =>
      this._options.services.yarn.request(path, v.unknown(), options)
    );
    return reply !== undefined;
  }

  private async _attempt<T>(
    key: string,
    ask: () => Promise<T>
  ): Promise<T | undefined> {
    try {
      const answer = await ask();
      this._problems.delete(key);
      return answer;
    } catch (error) {
      this._problems.set(key, error as Error);
      return undefined;
    }
  }

  private _update(
    tag: string,
    change: (run: Run) => Partial<Run>
  ): Run | undefined {
    const { journal } = this._options;
    const run = journal.get(tag);
    if (run) {
      journal.put({ ...run, ...change(run) });
    }
    return journal.get(tag);
  }

  private _owner({ via }: Run): RunOwner {
    return via === 'step' ? this.steps : this._batches;
  }

  private readonly _batches: Batches;
  private readonly _sending = new Set<string>();
  private readonly _due = new Map<string, number>();
  private readonly _problems = new Map<string, Error>();
  private readonly _explained = new Map<
    string,
    { tries: number; next: number }
  >();
}

function reportOf(application: Application): Report {
  const { id, state, finalStatus, diagnostics, startedTime, finishedTime } =
    application;
  const outcomes: Record<string, Report['state']> = {
    SUCCEEDED: 'completed',
    KILLED: 'cancelled'
  };
  const ended = ['FINISHED', 'FAILED', 'KILLED'].includes(state);
  return {
    applicationId: id,
    state: ended ? (outcomes[finalStatus] ?? 'failed') : 'running',
    startedAt: startedTime || undefined,
    endedAt: finishedTime || undefined,
    reason: diagnostics.trim().slice(0, 600) || undefined
  };
}
