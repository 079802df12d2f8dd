import { dataUseOf } from './data';
import { readLineMagic, reportPlot, reportUnknown } from './line-magics';
import { findNames } from './python/names';
import { type Node, parsePython } from './python/tree';
import { callOf } from './python/values';
import type { Reading } from './reading';
import { report, variableOf } from './reading';

const RUNS_CELLS = /^run_(cell|cell_magic)$/;
const PLOT = /^(plt|pyplot|sns|px|plot|hist)$/;
const REACHES_OUT = /^(boto3|sagemaker|subprocess|shutil|requests|system)$/;

/**
 * Reads Python that runs beside Jupyter. It stays out of the script, where its
 * pandas `df` would replace Spark's, so only its names and effects matter.
 */
export function readLocalCode(
  reading: Reading,
  start: number,
  unasked: boolean
): void {
  const code = parsePython(reading.source, start);
  reading.leftOut = 'runs beside Jupyter, not in Spark';
  code.magics.forEach(line => readLineMagic(reading, line, 'local'));
  const [first] = code.root.kids;
  if (!first) {
    reading.leftOut = 'only serves the notebook';
    return;
  }
  reading.local = true;
  if (unasked) {
    report(
      reading,
      'warning',
      'runs-locally',
      first,
      'The magic above makes sparkmagic run this code beside Jupyter, so it is left out. To run it in Spark, give it its own cell.'
    );
  }
  // IPython would strip an indented cell's strings too, so their values are not certain.
  const isCertain = !code.errors.length && !code.margin;
  for (const bind of findNames(code).binds) {
    const value =
      isCertain || !bind.value?.text.includes('\n') ? bind.value : undefined;
    reading.localVariables.push(variableOf({ ...bind, value }, () => []));
  }
  reading.localVariables.sort((a, b) => a.at - b.at);

  const calls = code.nodes.flatMap(node => callOf(node) ?? []);
  const mention = (names: RegExp): Node | undefined =>
    code.nodes.find(
      ({ type, text, parent }) =>
        type.endsWith('Name') &&
        parent!.type === 'MemberExpression' &&
        names.test(text)
    );
  const dynamic = calls.find(({ name }) => RUNS_CELLS.test(name));
  const plot = mention(PLOT);
  const effect =
    mention(REACHES_OUT) ??
    calls.find(call => dataUseOf(call, () => [])?.writes)?.node;
  if (dynamic) {
    reportUnknown(reading, dynamic.node, dynamic.name);
  }
  if (plot) {
    reportPlot(reading, plot);
  }
  if (effect) {
    report(
      reading,
      'warning',
      'local-effect',
      effect,
      'This writes a file or calls a service from beside Jupyter. The cell is left out, so the step will not do it.'
    );
  }
}
