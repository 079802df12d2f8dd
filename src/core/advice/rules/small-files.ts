import { hasTinyTasks, partitionsFor, scanOf } from '../partitions';
import { eachStage, type Rule } from '../rule';
import { count, describeBytes, MIB, ran } from '../wording';

/** Spark packs small files into tasks; what is left is the cost of opening each. */
const MANY_FILES = 500;
const SLOWEST_OPEN_SECONDS = 0.25;

export const smallFiles: Rule = {
  id: 'small-files',
  severity: 'warning',
  check: eachStage((stage, work) => {
    const saves = stage.seconds * 0.8;
    const scan = scanOf(stage);
    if (
      scan &&
      scan.files >= Math.max(MANY_FILES, 20 * work.slots) &&
      scan.bytes / scan.files < MIB / 4 &&
      stage.taskSeconds / scan.files < SLOWEST_OPEN_SECONDS
    ) {
      const code = `.repartition(${partitionsFor(scan.bytes, work)}).write.parquet(path)`;
      return {
        saves,
        message: `${ran(stage)}, opening ${count(scan.files, 'file')} of about ${describeBytes(scan.bytes / scan.files)}. If you read them again, make one compact copy with \`${code}\` and read that.`,
        remedy: { code }
      };
    }
    if (!stage.query && stage.inputBytes && hasTinyTasks(stage, work)) {
      const code = `.coalesce(${partitionsFor(stage.inputBytes, work)})`;
      return {
        saves,
        message: `${ran(stage)}, each on about ${describeBytes(stage.inputBytes / stage.tasks.total)}: an RDD has a task for every file. Add \`${code}\` right after the read.`,
        remedy: { code }
      };
    }
    return undefined;
  })
};
