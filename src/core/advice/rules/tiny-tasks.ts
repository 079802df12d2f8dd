import {
  countSource,
  hasTinyTasks,
  partitionsFor,
  shufflePartitions
} from '../partitions';
import { eachStage, type Rule } from '../rule';
import { describeBytes, ran } from '../wording';

export const tinyTasks: Rule = {
  id: 'tiny-tasks',
  severity: 'warning',
  check: eachStage((stage, work) => {
    if (!stage.shuffleReadBytes || !hasTinyTasks(stage, work)) {
      return undefined;
    }
    // The setting holds for every shuffle of the cell, so it must suit the largest.
    const largest = Math.max(...work.stages.map(each => each.shuffleReadBytes));
    const partitions = partitionsFor(largest, work);
    if (2 * partitions > stage.tasks.total) {
      return undefined;
    }
    const saves = stage.seconds * 0.8;
    const evidence = `${ran(stage)}, each on about ${describeBytes(stage.shuffleReadBytes / stage.tasks.total)}, so the time went on starting them`;
    return countSource(stage) === 'settings'
      ? {
          saves,
          message: `${evidence}. Lower \`spark.sql.shuffle.partitions\` to ${partitions}.`,
          remedy: { set: shufflePartitions(partitions, work) }
        }
      : {
          saves,
          message: `${evidence}. Ask for ${partitions} partitions where the code shuffles, as in \`repartition(${partitions})\`.`
        };
  })
};
