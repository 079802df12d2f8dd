import {
  countSource,
  shufflePartitions,
  splitHotKeys,
  starvation
} from '../partitions';
import { eachStage, type Rule } from '../rule';
import { isAtLeast } from '../settings';
import { formatBytes, MIB } from '../wording';

const COALESCE = 'spark.sql.adaptive.coalescePartitions';

export const fewShufflePartitions: Rule = {
  id: 'few-shuffle-partitions',
  severity: 'warning',
  check: eachStage((stage, work) => {
    const starved = starvation(stage, work);
    const source = countSource(stage);
    if (!starved || !source || source === 'code') {
      return undefined;
    }
    const { evidence, saves, partitions } = starved;
    // Well under an even share, or partitions just short of it are merged again.
    const size = stage.shuffleReadBytes / partitions / 4;
    // Adaptive execution merges by size alone, however slow the rows are.
    const keepApart = {
      [`${COALESCE}.minPartitionNum` as const]: partitions,
      ...(size < MIB &&
        isAtLeast(work.settings, '3.2') && {
          [`${COALESCE}.minPartitionSize` as const]: formatBytes(size)
        })
    };
    const tooFewPlanned = stage.query?.shuffles.some(
      shuffle => shuffle.fromSettings && shuffle.partitions < partitions
    );
    return {
      saves,
      message:
        source === 'settings'
          ? `${evidence}, because \`spark.sql.shuffle.partitions\` is ${stage.tasks.total}. Raise it to ${partitions}.`
          : `${evidence}, because adaptive execution merged a small shuffle whose rows are slow to process. Keep ${partitions} partitions.`,
      remedy: {
        set: {
          ...(tooFewPlanned && shufflePartitions(partitions, work)),
          ...keepApart,
          // One task hides whether its rows have many keys or one.
          ...(stage.tasks.total === 1 &&
            stage.query?.splittableJoin &&
            splitHotKeys(stage, work))
        }
      }
    };
  })
};
