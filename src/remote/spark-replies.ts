import * as v from 'valibot';

import type {
  Executor,
  Job,
  Stage,
  StageDetail,
  Status
} from '../core/advice/metrics';

/** A failure's cause is near its start; the rest is stack frames. */
const MAX_REASON_CHARACTERS = 2000;

/** Spark's dates end in `GMT` where ISO 8601 has `Z`. */
export const Time = v.pipe(
  v.string(),
  v.transform(text => Date.parse(text.replace('GMT', 'Z'))),
  v.number()
);
const Reason = v.pipe(
  v.string(),
  v.transform(text => text.slice(0, MAX_REASON_CHARACTERS))
);

const STATUSES = new Map<string, Status>([
  ['RUNNING', 'running'],
  ['ACTIVE', 'running'],
  ['SUCCEEDED', 'succeeded'],
  ['COMPLETE', 'succeeded']
]);
const statusOf = (text: string): Status => STATUSES.get(text) ?? 'failed';
const secondsBetween = (start: number, end = start): number =>
  (end - start) / 1000;

export const JobReply = v.pipe(
  v.object({
    jobId: v.number(),
    jobGroup: v.optional(v.string()),
    name: v.string(),
    status: v.string(),
    submissionTime: v.optional(Time, '1970-01-01T00:00:00GMT'),
    completionTime: v.optional(Time),
    stageIds: v.array(v.number()),
    numTasks: v.number(),
    numSkippedTasks: v.number(),
    numCompletedIndices: v.number(),
    numActiveTasks: v.number(),
    numFailedTasks: v.number()
  }),
  v.transform((job): Job => ({
    id: job.jobId,
    group: job.jobGroup,
    name: job.name,
    status: statusOf(job.status),
    startedAt: job.submissionTime,
    seconds: secondsBetween(job.submissionTime, job.completionTime),
    stageIds: job.stageIds.sort((a, b) => a - b),
    tasks: {
      total: job.numTasks - job.numSkippedTasks,
      done: job.numCompletedIndices,
      running: job.numActiveTasks,
      failed: job.numFailedTasks
    }
  }))
);

const StageAttempt = v.object({
  stageId: v.number(),
  attemptId: v.number(),
  name: v.string(),
  status: v.string(),
  submissionTime: v.optional(Time),
  firstTaskLaunchedTime: v.optional(Time),
  completionTime: v.optional(Time),
  failureReason: v.optional(Reason),
  numTasks: v.number(),
  numCompletedIndices: v.number(),
  numActiveTasks: v.number(),
  numFailedTasks: v.number(),
  executorRunTime: v.number(),
  inputBytes: v.number(),
  shuffleReadBytes: v.number(),
  memoryBytesSpilled: v.number()
});

/** A list of stage attempts, without those that were skipped or have not begun. */
export const StagesReply = v.pipe(
  v.array(StageAttempt),
  v.transform(attempts =>
    attempts.flatMap((stage): Stage[] => {
      const startedAt = stage.firstTaskLaunchedTime ?? stage.submissionTime;
      if (startedAt === undefined || stage.status === 'SKIPPED') {
        return [];
      }
      return [
        {
          id: stage.stageId,
          attempt: stage.attemptId,
          name: stage.name,
          status: statusOf(stage.status),
          startedAt,
          seconds: secondsBetween(startedAt, stage.completionTime),
          taskSeconds: stage.executorRunTime / 1000,
          inputBytes: stage.inputBytes,
          shuffleReadBytes: stage.shuffleReadBytes,
          spilledBytes: stage.memoryBytesSpilled,
          failure: stage.failureReason,
          tasks: {
            total: stage.numTasks,
            done: stage.numCompletedIndices,
            running: stage.numActiveTasks,
            failed: stage.numFailedTasks
          }
        }
      ];
    })
  )
);

/** The reply to a request for the one quantile 1.0. */
export const TaskSummaryReply = v.pipe(
  v.object({
    executorRunTime: v.tuple([v.number()]),
    shuffleReadMetrics: v.object({ readBytes: v.tuple([v.number()]) })
  }),
  v.transform((summary): StageDetail => ({
    longestTaskSeconds: summary.executorRunTime[0] / 1000,
    largestShuffleReadBytes: summary.shuffleReadMetrics.readBytes[0]
  }))
);

export const ExecutorsReply = v.pipe(
  v.array(
    v.object({
      id: v.string(),
      addTime: Time,
      removeTime: v.optional(Time),
      removeReason: v.optional(Reason, ''),
      rddBlocks: v.number(),
      totalShuffleWrite: v.number()
    })
  ),
  v.transform(executors =>
    executors
      .filter(executor => executor.id !== 'driver')
      .map((executor): Executor => ({
        id: executor.id,
        addedAt: executor.addTime,
        removed: executor.removeTime
          ? { at: executor.removeTime, reason: executor.removeReason }
          : undefined,
        cachedBlocks: executor.rddBlocks,
        shuffleWriteBytes: executor.totalShuffleWrite
      }))
  )
);
