import { countSource, splitHotKeys } from '../partitions';
import { eachStage, type Rule, type SlowStage } from '../rule';
import { isAtLeast, type Settings } from '../settings';
import { describeBytes, describeSeconds, MIB } from '../wording';

/** Below Spark's own 5, as the other tasks may each hold many merged partitions. */
const FACTOR = 3;

/**
 * Adaptive execution leaves a task for each core unless they would be under 1 MiB
 * (ShufflePartitionsUtil), so a lone task well above that is one key and some crumbs.
 */
function isLoneKey(stage: SlowStage, settings: Settings): boolean {
  const fillsCores =
    isAtLeast(settings, '3.2') &&
    settings.conf['spark.sql.adaptive.coalescePartitions.parallelismFirst'] !==
      'false';
  return (
    fillsCores &&
    countSource(stage) === 'merging' &&
    stage.shuffleReadBytes > 4 * MIB
  );
}

export const skew: Rule = {
  id: 'skew',
  severity: 'warning',
  check: eachStage((stage, work) => {
    const { longestTaskSeconds: longest, largestShuffleReadBytes: largest } =
      stage;
    const alone = stage.tasks.total === 1;
    // Not the median: adaptive execution may merge all the others into one task.
    const others = (stage.shuffleReadBytes - largest) / (stage.tasks.total - 1);
    const uneven = alone
      ? isLoneKey(stage, work.settings)
      : largest > FACTOR * others;
    const even = stage.taskSeconds / work.slots;
    if (!uneven || longest < 2 * even) {
      return undefined;
    }
    const saves = longest - even;
    const rest = alone
      ? 'left no rows for another'
      : `the others read ${describeBytes(others)} on average`;
    const evidence = `One task of stage ${stage.id} read ${describeBytes(largest)} in ${describeSeconds(longest)}, and ${rest}`;
    return stage.query?.splittableJoin
      ? {
          saves,
          message: `${evidence}. Let Spark split the join's hot key.`,
          remedy: { set: splitHotKeys(stage, work) }
        }
      : {
          saves,
          message: `${evidence}. One key, often null, holds too many rows. Filter it out, or group by a second column too.`
        };
  })
};
