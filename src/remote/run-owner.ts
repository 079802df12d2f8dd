import type { Report, Run } from '../core/step/run';
import { Refusal } from '../core/step/submit';
import { RemoteError } from './remote-error';

/** The service that took a run: EMR for a step, Livy for a batch. */
export interface RunOwner {
  /** The least time between two looks, in milliseconds. */
  readonly interval: number;
  /** A report for each run, all of one target; `null` for one that is not listed. */
  reports(runs: readonly Run[]): Promise<(Report | null)[]>;
  cancel(run: Run): Promise<void>;
}

/** Marks the failures of a request that prove that it started nothing. A 5xx or a timeout does not. */
export function markRefusal(error: unknown): never {
  if (error instanceof RemoteError) {
    const { status = 0 } = error;
    if (error.neverSent || (status >= 400 && status < 500 && status !== 408)) {
      throw new Refusal(error.message, { cause: error });
    }
  }
  throw error;
}

/** The IAM action that AWS refused, if that is why a submission failed. S3 does not always name it. */
export function deniedAction(error: unknown): string | undefined {
  const cause = error instanceof Refusal ? error.cause : error;
  return cause instanceof RemoteError && cause.code?.startsWith('AccessDenied')
    ? (/perform: ([\w:]+)/.exec(cause.problem.detail)?.[1] ??
        (cause.service === 'S3'
          ? 's3:PutObject'
          : 'elasticmapreduce:AddJobFlowSteps'))
    : undefined;
}
