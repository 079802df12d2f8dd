import { numberOf } from '../../sizing/containers';
import { starvation } from '../partitions';
import { replan } from '../replan';
import { eachStage, type Rule } from '../rule';

const KEY = 'spark.default.parallelism';

export const defaultParallelism: Rule = {
  id: 'default-parallelism',
  severity: 'warning',
  check: eachStage((stage, work) => {
    const starved = starvation(stage, work);
    const set = numberOf(work.settings.conf, KEY);
    // CoarseGrainedSchedulerBackend.defaultParallelism
    const parallelism =
      set ??
      Math.max(2, work.executorsAtStart * work.settings.slotsPerExecutor);
    const follows =
      !stage.inputBytes && !(stage.query && stage.shuffleReadBytes);
    if (!starved || !follows || stage.tasks.total !== parallelism) {
      return undefined;
    }
    const cause = set
      ? `is ${set}`
      : 'is unset, so it follows the few cores that the session had as the cell began';
    return {
      saves: starved.saves,
      message: `${starved.evidence}, because \`${KEY}\` ${cause}. Set it to ${starved.partitions}; Spark reads it only at start.`,
      remedy: replan(work.settings, {
        [KEY]: starved.partitions,
        maxExecutors: work.slots / work.settings.slotsPerExecutor
      })
    };
  })
};
