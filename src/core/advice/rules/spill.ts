import { executorContainer } from '../../sizing/containers';
import { countSource, shufflePartitions } from '../partitions';
import { eachStage, type Rule } from '../rule';
import { describeBytes, formatBytes, MIB, ran } from '../wording';

/** A sort that spills its rows about once is hardly slower than one that does not. */
const HEAVY = 4;

export const spill: Rule = {
  id: 'spill',
  severity: 'warning',
  check: eachStage((stage, work) => {
    const { spilledBytes, shuffleReadBytes } = stage;
    const source = countSource(stage);
    if (!source || spilledBytes < HEAVY * shuffleReadBytes) {
      return undefined;
    }
    // UnifiedMemoryManager.getMaxMemory, shared by an executor's tasks.
    const { heap } = executorContainer(work.settings.conf);
    const perTask = ((heap - 300) * 0.6 * MIB) / work.settings.slotsPerExecutor;
    const needed = stage.tasks.total + spilledBytes / perTask;
    const partitions = Math.ceil(needed / work.slots) * work.slots;
    const saves = stage.seconds / 2;
    const evidence = `${ran(stage)} and spilled ${describeBytes(spilledBytes)} to disk. In ${partitions} partitions its rows fit in memory`;
    if (source === 'code') {
      return {
        saves,
        message: `${evidence}: change the count in \`repartition(${stage.tasks.total})\`.`
      };
    }
    const planned = Math.max(
      partitions,
      ...(stage.query?.shuffles ?? []).map(shuffle => shuffle.partitions)
    );
    return {
      saves,
      message: `${evidence}.`,
      remedy: {
        set: {
          ...shufflePartitions(planned, work),
          // Or adaptive execution merges them back together.
          'spark.sql.adaptive.advisoryPartitionSizeInBytes': formatBytes(
            shuffleReadBytes / partitions
          )
        }
      }
    };
  })
};
