import * as v from 'valibot';

import { MINUTE, SECOND } from '../core/duration';
import { reportOfApplication } from '../core/step/application';
import type { StepSpec } from '../core/step/export';
import {
  advance,
  endedLately,
  hasEnded,
  isOpen,
  type Report,
  type Run
} from '../core/step/run';
import { type Journal, submitOnce } from '../core/step/submit';

import { Batches } from './batches';
import type { RunOwner } from './run-owner';
import type { Services } from './services';
import { explain, readOutput } from './step-output';
import { Steps } from './steps';

/** When the owner is asked out of turn, after YARN has seen a run end or after a cancel. */
const SOON = 5 * SECOND;
const YARN = 'YARN';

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
    return this._options.journal
      .all()
      .some(run => this._isOpen(run) || this._isUnexplained(run));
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
    const { journal } = this._options;
    const open = journal.all().filter(run => this._isOpen(run, eager));
    const targets = new Set(open.map(run => run.target));
    for (const key of this._problems.keys()) {
      if (!(key === YARN ? open.length : targets.has(key))) {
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
    const unexplained = journal.all().filter(run => this._isUnexplained(run));
    await Promise.all(unexplained.map(run => this._explain(run)));
  }

  /** Cancels the step, which ends only spark-submit, and then its application. */
  async cancel(tag: string): Promise<void> {
    const run = this._options.journal.get(tag);
    if (!run || hasEnded(run.state)) {
      return;
    }
    this._update(run.tag, () => ({ state: 'cancelling', cancelAsked: true }));
    try {
      if (!hasEnded(run.reported)) {
        await this._owner(run).cancel(run);
      }
    } catch (error) {
      // Without the right to cancel steps, killing the application still ends one.
      if (!run.applicationId || !(await this._kill(run.applicationId))) {
        this._update(run.tag, ({ state }) => ({
          state: state === 'cancelling' ? run.state : state,
          cancelAsked: false
        }));
        throw error;
      }
    }
    await this.follow(true);
    this._due.set(run.target, Date.now() + SOON);
  }

  /** An old run whose outcome is unknown is looked for once by each page, and on request. */
  private _isOpen(run: Run, eager = false): boolean {
    const lookAgain =
      run.state === 'unknown' && (eager || !this._due.has(run.target));
    return (
      !this._sending.has(run.tag) && (lookAgain || isOpen(run, Date.now()))
    );
  }

  private _isUnexplained(run: Run): boolean {
    const mayCome = !this._due.has(run.tag) || endedLately(run, Date.now());
    return run.state === 'failed' && !run.failure && mayCome;
  }

  /** Whether it is time to ask about a target or a run's log. If so, the next time is set. */
  private _takeTurn(key: string, interval: number, eager = false): boolean {
    const isDue = eager || Date.now() >= (this._due.get(key) ?? 0);
    if (isDue) {
      this._due.set(key, Date.now() + interval);
    }
    return isDue;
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
      this._takeTurn(target, owner.interval, eager) &&
      (attached || via === 'step')
    ) {
      reports = (await this._attempt(target, () => owner.reports(runs))) ?? [];
    }
    // YARN is asked second: once a step has ended, no application can follow.
    const applicationTags = runs.map(run => run.tag).join(',');
    const applications = attached
      ? await this._attempt(YARN, () =>
          this._options.services.yarn.applications({ applicationTags })
        )
      : undefined;

    for (const [index, { tag }] of runs.entries()) {
      const found = applications?.find(app =>
        app.applicationTags.split(',').includes(tag)
      );
      const application =
        applications && (found ? reportOfApplication(found) : null);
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
      } else if (hasEnded(run?.state) && !hasEnded(before)) {
        this._due.set(target, Date.now() + SOON);
      }
    }
  }

  private async _explain(run: Run): Promise<void> {
    if (this._takeTurn(run.tag, MINUTE)) {
      // Until the output can be read, the run shows YARN's or EMR's reason.
      const output = await readOutput(
        this._options.services,
        run,
        'stdout'
      ).catch(() => undefined);
      const failure = output && explain(run, output);
      this._update(run.tag, latest => ({ failure: latest.failure ?? failure }));
    }
  }

  private async _kill(applicationId: string): Promise<boolean> {
    const path = `ws/v1/cluster/apps/${encodeURIComponent(applicationId)}/state`;
    const options = { method: 'PUT', body: { state: 'KILLED' } } as const;
    const reply = await this._attempt(YARN, () =>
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
}
