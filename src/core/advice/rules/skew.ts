import { eachStage, type Rule } from '../rule';
import { isAtLeast } from '../settings';
import { describeBytes, describeSeconds, formatBytes } from '../wording';

/** Below Spark's own 5, as the other tasks may each hold many merged partitions. */
const FACTOR = 3;

export const skew: Rule = {
  id: 'skew',
  severity: 'warning',
  check: eachStage((stage, { slots, settings }) => {
    const { longestTaskSeconds: longest, largestShuffleReadBytes: largest } =
      stage;
    // Not the median: adaptive execution may merge all the others into one task.
    const others = (stage.shuffleReadBytes - largest) / (stage.tasks.total - 1);
    const even = stage.taskSeconds / slots;
    if (!(largest > FACTOR * others) || longest < 2 * even) {
      return undefined;
    }
    const saves = longest - even;
    const evidence = `One task of stage ${stage.id} read ${describeBytes(largest)} and took ${describeSeconds(longest)}; the others read ${describeBytes(others)} on average`;
    if (!stage.query?.splittableJoin) {
      return {
        saves,
        message: `${evidence}. One key, often null, holds too many rows. Filter it out, or group by a second column too.`
      };
    }
    const piece = formatBytes(largest / (2 * slots));
    return {
      saves,
      message: `${evidence}. Let Spark split the join's hot key.`,
      remedy: {
        set: {
          'spark.sql.adaptive.enabled': true,
          'spark.sql.adaptive.skewJoin.enabled': true,
          'spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes': piece,
          'spark.sql.adaptive.skewJoin.skewedPartitionFactor': FACTOR,
          'spark.sql.adaptive.advisoryPartitionSizeInBytes': piece,
          ...(isAtLeast(settings, '3.3') && {
            'spark.sql.adaptive.forceOptimizeSkewedJoin': true
          })
        }
      }
    };
  })
};
