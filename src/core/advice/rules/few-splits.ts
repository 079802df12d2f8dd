import { isText, scanOf, starvation } from '../partitions';
import { eachStage, type Rule } from '../rule';
import { count, describeBytes, formatBytes, MIB } from '../wording';

const PLAIN_TEXT = ['csv', 'tsv', 'json', 'jsonl', 'txt', 'log'];

export const fewSplits: Rule = {
  id: 'few-splits',
  severity: 'warning',
  check: eachStage((stage, work) => {
    const starved = starvation(stage, work);
    const scan = scanOf(stage);
    const tasks = stage.tasks.total;
    if (!starved || !scan || stage.query?.coalescedTo.includes(tasks)) {
      return undefined;
    }
    // Smaller splits do nothing for a Parquet file of one row group, or for gzip.
    const splitsFiner =
      scan.files >= 2 * tasks ||
      (isText(scan) &&
        (tasks > scan.files || PLAIN_TEXT.includes(scan.extension)));
    if (!splitsFiner) {
      return undefined;
    }
    const { evidence, saves, partitions } = starved;
    const size = scan.bytes / partitions;
    return {
      saves,
      message: `${evidence}, because Spark cut ${describeBytes(scan.bytes)} of input into ${count(tasks, 'split')}. Ask for ${partitions}.`,
      remedy: {
        // Unlike a small `maxPartitionBytes`, these do no harm to a larger read later.
        set: {
          'spark.sql.files.minPartitionNum': partitions,
          ...(size < 4 * MIB && {
            'spark.sql.files.openCostInBytes': formatBytes(size)
          })
        }
      }
    };
  })
};
