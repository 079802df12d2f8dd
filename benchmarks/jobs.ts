// `npm run bench -- jobs`: what it costs to follow a session with a long history.
import { performance } from 'node:perf_hooks';

import { main } from '../sandbox/main';
import type { Snapshot } from '../src/core/advice/metrics';
import { SparkCollector } from '../src/remote/spark-collector';
import { withSandbox } from '../ui-tests/support/bench';
import { Session, until } from './advice/session';
import { yarnAt } from './support/yarn';

const RETAINED = [10, 1000];

interface Cost {
  requests: number;
  kB: number;
  ms: number;
}

const jobs = (count: number): string =>
  `rdd = sc._jsc.parallelize([1], 1)\nfor _ in range(${count}): rdd.count()`;

/** One update after one new job, beside reading the lists of jobs and stages again. */
async function measureCost(session: Session): Promise<Record<string, Cost>> {
  let replies: unknown[] = [];
  const get = async (path: string): Promise<unknown> => {
    // A 404 is a request too.
    const index = replies.push('') - 1;
    return (replies[index] = await session.spark(path));
  };
  const collector = new SparkCollector(get, async () => ({}));
  const update = (cellEnded = false): Promise<Snapshot> =>
    collector.update({ containers: 2, cellEnded });
  const median = async (read: () => Promise<unknown>): Promise<Cost> => {
    const costs: Cost[] = [];
    while (costs.length < 5) {
      const next = (await update(true)).jobs.at(-1)!.id + 1;
      await session.must(jobs(1));
      // Spark's listener can trail the end of the statement.
      await until(
        () => session.spark(`jobs/${next}`).catch(() => undefined),
        Boolean,
        30
      );
      replies = [];
      const start = performance.now();
      await read();
      costs.push({
        ms: Math.round(performance.now() - start),
        requests: replies.length,
        kB: Math.round(JSON.stringify(replies).length / 100) / 10
      });
    }
    return costs.sort((a, b) => a.ms - b.ms)[2];
  };
  const costs: Record<string, Cost> = {};
  for (const count of RETAINED) {
    await session.must(jobs(count));
    costs[`update, ${count} stages`] = await median(update);
    costs[`lists, ${count} stages`] = await median(async () => [
      await get('jobs'),
      await get('stages')
    ]);
  }
  return costs;
}

main(() =>
  withSandbox(({ cluster, livy }) =>
    Session.use({ livy, yarn: yarnAt(cluster.yarnUrl) }, {}, async session => {
      const costs = await measureCost(session);
      console.table(costs);
      console.log(JSON.stringify(costs));
    })
  )
);
