import * as v from 'valibot';

import { HOUR, MINUTE } from '../core/duration';
import { COMMAND_RUNNER } from '../core/step/arguments';
import type { StepSpec } from '../core/step/export';
import type { Report, Run } from '../core/step/run';
import { parseS3Uri } from '../core/step/s3';
import type { Aws } from './aws';
import { markRefusal, type RunOwner } from './run-owner';

const MAX_STEP_IDS = 10;
/** EMR lists the last thousand steps, fifty at a time. */
const MAX_PAGES = 20;

const time = v.optional(v.pipe(v.string(), v.transform(Date.parse)));
const Step = v.object({
  Id: v.string(),
  Name: v.optional(v.string(), ''),
  Status: v.object({
    State: v.string(),
    FailureDetails: v.optional(
      v.object({
        Reason: v.optional(v.string()),
        Message: v.optional(v.string())
      })
    ),
    Timeline: v.optional(
      v.object({
        CreationDateTime: time,
        StartDateTime: time,
        EndDateTime: time
      }),
      {}
    )
  })
});
export type Step = v.InferOutput<typeof Step>;

const Page = v.object({ Steps: v.array(Step), Marker: v.optional(v.string()) });
const Added = v.object({ StepIds: v.tuple([v.string()]) });
const Cancelled = v.object({
  CancelStepsInfoList: v.tuple([
    v.object({ Status: v.string(), Reason: v.optional(v.string()) })
  ])
});

const STATES = new Map<string, Report['state']>([
  ['PENDING', 'pending'],
  ['COMPLETED', 'completed'],
  ['FAILED', 'failed'],
  ['INTERRUPTED', 'failed'],
  ['CANCELLED', 'cancelled']
]);

/** A cluster's steps. */
export class Steps implements RunOwner {
  constructor(private readonly _aws: Aws) {}

  /** EMR's rate limit is shared by the whole account. */
  readonly interval = MINUTE;

  async upload({ script, scriptUri }: StepSpec): Promise<void> {
    const { bucket, key } = parseS3Uri(scriptUri);
    const params = { Bucket: bucket, Key: key, Body: script };
    await this._aws.s3('put_object', params, v.unknown());
  }

  async add(clusterId: string, step: StepSpec): Promise<string> {
    const params = {
      JobFlowId: clusterId,
      ExecutionRoleArn: step.role,
      Steps: [
        {
          Name: step.name,
          ActionOnFailure: 'CONTINUE',
          HadoopJarStep: { Jar: COMMAND_RUNNER, Args: step.args }
        }
      ]
    };
    const { StepIds } = await this._aws
      .emr('add_job_flow_steps', params, Added)
      .catch(markRefusal);
    return StepIds[0];
  }

  /** The steps that a new one would wait behind, oldest first. */
  async active(clusterId: string): Promise<Step[]> {
    const StepStates = ['PENDING', 'CANCEL_PENDING', 'RUNNING'];
    return (await this._list({ ClusterId: clusterId, StepStates })).reverse();
  }

  async reports(runs: readonly Run[]): Promise<(Report | null)[]> {
    const ids = runs.map(run => run.id);
    const byId = ids.length <= MAX_STEP_IDS && ids.every(Boolean);
    const among = (steps: Step[]): (Step | undefined)[] =>
      runs.map(run => steps.find(step => step.Name.includes(run.tag)));
    // The hour allows for a clock that differs from EMR's.
    const since = Math.min(...runs.map(run => run.sentAt)) - HOUR;
    const steps = await this._list(
      { ClusterId: runs[0].target, StepIds: byId ? ids : undefined },
      steps =>
        among(steps).every(Boolean) ||
        (steps.at(-1)?.Status.Timeline.CreationDateTime ?? since) < since
    );
    return among(steps).map(step => (step ? reportOf(step) : null));
  }

  async cancel({ target, id }: Run): Promise<void> {
    const params = { ClusterId: target, StepIds: [id] };
    const reply = await this._aws.emr('cancel_steps', params, Cancelled);
    const [{ Status, Reason = Status }] = reply.CancelStepsInfoList;
    if (Status !== 'SUBMITTED') {
      throw new Error(`EMR did not cancel the step: ${Reason}`);
    }
  }

  /** Newest first, page by page until there are `enough`. */
  private async _list(
    params: object,
    enough?: (steps: Step[]) => boolean
  ): Promise<Step[]> {
    const steps: Step[] = [];
    let Marker: string | undefined;
    for (let pages = 0; pages < MAX_PAGES; pages++) {
      const page = await this._aws.emr(
        'list_steps',
        { ...params, Marker },
        Page
      );
      steps.push(...page.Steps);
      Marker = page.Marker;
      if (!Marker || enough?.(steps)) {
        break;
      }
    }
    return steps;
  }
}

function reportOf({ Id, Status }: Step): Report {
  const { State, Timeline, FailureDetails } = Status;
  return {
    id: Id,
    state: STATES.get(State) ?? 'running',
    startedAt: Timeline.StartDateTime,
    endedAt: Timeline.EndDateTime,
    reason: FailureDetails?.Message ?? FailureDetails?.Reason
  };
}
