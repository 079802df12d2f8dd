import { numberOf } from '../../sizing/containers';
import { isRepartitioned, isText, scanOf, starvation } from '../partitions';
import { eachStage, type Rule } from '../rule';
import { count, describeBytes, MIB } from '../wording';

const UNSPLITTABLE = ['gz', 'gzip', 'deflate', 'snappy', 'lz4', 'zst'];
/** One core unpacks and parses several times this much each second. */
const READ_BYTES_PER_SECOND = 2 * MIB;

export const unsplittableInput: Rule = {
  id: 'unsplittable-input',
  severity: 'warning',
  check: eachStage((stage, work) => {
    const starved = starvation(stage, work);
    const scan = scanOf(stage);
    if (
      !starved ||
      !scan ||
      !isText(scan) ||
      scan.files !== stage.tasks.total
    ) {
      return undefined;
    }
    // A folder hides its files' names, but Spark would have split a file this large (FilePartition.maxSplitBytes).
    const parallelism =
      numberOf(work.settings.conf, 'spark.default.parallelism') ?? 2;
    const split = Math.min(
      128 * MIB,
      Math.max(4 * MIB, (scan.bytes + 4 * MIB * scan.files) / parallelism)
    );
    const named = UNSPLITTABLE.includes(scan.extension);
    if (!named && scan.bytes / scan.files <= split) {
      return undefined;
    }
    const { evidence, saves, partitions } = starved;
    const kind = named ? `.${scan.extension}` : 'gzip or multi-line';
    const cause = `${evidence}, because Spark cannot split ${count(scan.files, `${kind} file`)} (${describeBytes(scan.bytes)})`;
    if (
      isRepartitioned(stage) ||
      scan.bytes / stage.taskSeconds > READ_BYTES_PER_SECOND
    ) {
      const code = `.repartition(${partitions}).write.parquet(path)`;
      return {
        saves,
        message: `${cause}. Reading is the slow part: if you read it again, make one copy with \`${code}\` and read that.`,
        remedy: { code }
      };
    }
    const code = `.repartition(${partitions})`;
    return {
      saves,
      message: `${cause}. Add \`${code}\` right after the read.`,
      remedy: { code }
    };
  })
};
