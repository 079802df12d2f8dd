import { countSource, isRepartitioned, starvation } from '../partitions';
import { eachStage, type Rule } from '../rule';

/** Too few partitions, where no setting is to blame. */
export const fewPartitions: Rule = {
  id: 'few-partitions',
  severity: 'warning',
  check: eachStage((stage, work) => {
    const starved = starvation(stage, work);
    if (!starved) {
      return undefined;
    }
    const { evidence, saves, partitions } = starved;
    const tasks = stage.tasks.total;
    if (stage.query?.coalescedTo.includes(tasks)) {
      const code = `.repartition(${tasks})`;
      return {
        saves,
        message: `${evidence}, because \`.coalesce(${tasks})\` also narrows the work before it. Use \`${code}\` in its place.`,
        remedy: { code }
      };
    }
    const reads = stage.inputBytes > 0 && !isRepartitioned(stage);
    // One partition from the code is most often meant: it writes one file.
    if (!reads && (countSource(stage) !== 'code' || tasks === 1)) {
      return undefined;
    }
    const code = `.repartition(${partitions})`;
    return {
      saves,
      message: reads
        ? `${evidence}, because its input has no more partitions. Add \`${code}\` right after the read.`
        : `${evidence}, because the code asks for ${tasks}. Use \`${code}\` in its place.`,
      remedy: { code }
    };
  })
};
