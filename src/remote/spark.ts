import * as v from 'valibot';

import type {
  Executor,
  Job,
  Query,
  Stage,
  StageDetail
} from '../core/advice/metrics';
import { parseReply } from './remote-error';
import { QueryReply } from './spark-plan';
import {
  ExecutorsReply,
  JobReply,
  StagesReply,
  TaskSummaryReply,
  Time
} from './spark-replies';

/** GETs a path under one application's REST API. A refusal rejects with its `status`. */
export type GetJson = (path: string) => Promise<unknown>;

const Application = v.object({
  attempts: v.tuple([v.object({ appSparkVersion: v.string() })])
});
const QueryList = v.array(
  v.object({
    id: v.number(),
    submissionTime: Time,
    runningJobIds: v.array(v.number()),
    successJobIds: v.array(v.number()),
    failedJobIds: v.array(v.number())
  })
);
const QUERIES_PER_PAGE = 16;
/** Covers `spark.sql.ui.retainedExecutions`, which is 1,000. */
const QUERY_PAGES = 64;
const UNKNOWN_QUERY: Query = {
  scans: [],
  shuffles: [],
  mergedTo: [],
  coalescedTo: [],
  limited: false,
  splittableJoin: false
};

/** One application's Spark REST API. It never asks for tasks. */
export class SparkClient {
  constructor(private readonly _getJson: GetJson) {}

  async version(): Promise<string> {
    return (await this._get('', Application)).attempts[0].appSparkVersion;
  }

  allJobs(): Promise<Job[]> {
    return this._get('jobs', v.array(JobReply));
  }

  runningJobs(): Promise<Job[]> {
    return this._get('jobs?status=running', v.array(JobReply));
  }

  job(id: number): Promise<Job | undefined> {
    return this._find(`jobs/${id}`, JobReply);
  }

  runningStages(): Promise<Stage[]> {
    return this._get('stages?status=active', StagesReply);
  }

  /** The stage's last attempt, if it ever ran. */
  async stage(id: number): Promise<Stage | undefined> {
    const attempts = await this._find(
      `stages/${id}?details=false`,
      StagesReply
    );
    return attempts?.sort((a, b) => b.attempt - a.attempt)[0];
  }

  taskSummary({ id, attempt }: Stage): Promise<StageDetail | undefined> {
    return this._find(
      `stages/${id}/${attempt}/taskSummary?quantiles=1.0`,
      TaskSummaryReply
    );
  }

  /** Those that are gone too. */
  executors(): Promise<Executor[]> {
    return this._get('allexecutors', ExecutorsReply);
  }

  /**
   * The query that ran a job, if one did. A job does not name its query, so
   * this bisects the list of queries, which is in order of submission.
   */
  async queryOf(job: Job): Promise<Query | undefined> {
    let [low, high] = [0, QUERY_PAGES - 1];
    // The first page goes first, as most sessions have no other.
    for (let page = 0; low <= high; page = Math.floor((low + high) / 2)) {
      const queries = await this._find(
        `sql?details=false&planDescription=false&offset=${page * QUERIES_PER_PAGE}&length=${QUERIES_PER_PAGE}`,
        QueryList
      );
      if (!queries) {
        return UNKNOWN_QUERY; // Spark before 3.1 has no such route.
      }
      const owner = queries.find(query =>
        [query.runningJobIds, query.successJobIds, query.failedJobIds]
          .flat()
          .includes(job.id)
      );
      if (owner) {
        return (
          (await this._find(`sql/${owner.id}`, QueryReply)) ?? UNKNOWN_QUERY
        );
      }
      if (!queries.length || queries[0].submissionTime > job.startedAt) {
        high = page - 1;
      } else {
        low = queries.length < QUERIES_PER_PAGE ? QUERY_PAGES : page + 1;
      }
    }
    return undefined;
  }

  private async _get<T>(
    path: string,
    schema: v.GenericSchema<unknown, T>
  ): Promise<T> {
    return parseReply('Spark', schema, await this._getJson(path));
  }

  private async _find<T>(
    path: string,
    schema: v.GenericSchema<unknown, T>
  ): Promise<T | undefined> {
    try {
      return await this._get(path, schema);
    } catch (error) {
      if ((error as { status?: number }).status === 404) {
        return undefined;
      }
      throw error;
    }
  }
}
