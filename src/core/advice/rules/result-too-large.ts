import { masterContainer } from '../../sizing/containers';
import {
  describeMemory,
  formatMemory,
  parseTypedMemory
} from '../../sizing/memory';
import { replan } from '../replan';
import type { Rule } from '../rule';

/** TaskSetManager.canFetchMoreResults. */
const TOO_LARGE =
  /results of (\d+) tasks \((.+?)\) is bigger than spark.driver.maxResultSize \((.+?)\)/;
/** Past this, no driver is a good place for the rows. */
const LARGEST_RESULT_MIB = 8192;

export const resultTooLarge: Rule = {
  id: 'result-too-large',
  severity: 'error',
  check: ({ stages, settings }) =>
    stages.flatMap(stage => {
      const [, tasks, size, limit] = TOO_LARGE.exec(stage.failure ?? '') ?? [];
      if (!limit) {
        return [];
      }
      // Spark gives up at the limit, so the whole is scaled from the tasks so far.
      const whole =
        (((parseTypedMemory(size) ?? 0) + 1) * stage.tasks.total) /
        Number(tasks);
      const evidence = `Stage ${stage.id} would send about ${describeMemory(whole)} to the driver, whose limit is ${limit}`;
      if (whole > LARGEST_RESULT_MIB) {
        const code = '.write.parquet(path)';
        return {
          message: `${evidence}. Keep the rows on the cluster: use \`${code}\` in place of collecting them.`,
          remedy: { code }
        };
      }
      const raised = Math.ceil(1.5 * whole);
      const { heap } = masterContainer(settings.conf, 'cluster');
      return {
        message: `${evidence}. Collect fewer rows, or raise \`spark.driver.maxResultSize\` to ${describeMemory(raised)}.`,
        remedy: replan(settings, {
          'spark.driver.maxResultSize': formatMemory(raised),
          // The driver holds the rows twice: as they came, and decoded.
          driverMemory: formatMemory(Math.max(heap, 3 * raised))
        })
      };
    })
};
