import type { TextEdit } from '../../finding';
import { quote } from './python/values';
import type { ReadCell } from './reading';
import { runsInStep } from './reading';
import type { LineSpan } from './types';

/** What a session has before its first cell (Livy's fake_shell.main; sparkmagic imports `sys`). */
export const PREDEFINED = new Map<string, { imports?: string; code?: string }>([
  ['sys', { imports: 'import sys' }],
  ['cloudpickle', { imports: 'from pyspark import cloudpickle' }],
  ['HiveContext', { imports: 'from pyspark.sql import HiveContext' }],
  ['spark', {}],
  ['sc', { code: 'sc = spark.sparkContext' }],
  [
    'sqlContext',
    {
      imports: 'from pyspark.sql import SQLContext',
      code: 'sqlContext = SQLContext(spark.sparkContext, spark)'
    }
  ],
  [
    'StreamingContext',
    { imports: 'from pyspark.streaming import StreamingContext' }
  ]
]);

export interface ScriptOptions {
  name?: string;
  hive: boolean;
  /** The names in `PREDEFINED` that the cells need. */
  predefined: ReadonlySet<string>;
}

/** Module-level code, since `import *` is illegal in a function. */
export function writeScript(
  cells: readonly ReadCell[],
  options: ScriptOptions
): { script: string; lineMap: LineSpan[] } {
  const inStep = cells.filter(runsInStep);
  const taken = new Set(
    inStep.flatMap(({ reading }) => reading.variables.map(({ name }) => name))
  );
  const unused = (name: string): string =>
    taken.has(name) ? unused(`${name}_`) : name;
  const helpers = { echo: unused('_echo'), display: unused('_display') };
  const lines = prelude(inStep, options, helpers).split('\n');
  const lineMap: LineSpan[] = [];
  for (const cell of cells) {
    const { index, id, heading, reading } = cell;
    const marker = `# %% Cell ${index + 1}`;
    if (!runsInStep(cell)) {
      const reason = cell.skipped ? 'is left out by its tag' : reading.leftOut;
      lines.push('', ...`${marker} ${reason}`.replaceAll('\0', '').split('\n'));
      continue;
    }
    lines.push('', heading ? `${marker}: ${heading}` : marker);
    let span: LineSpan | undefined;
    for (const { text, cellLine } of render(cell, helpers)) {
      lines.push(text);
      if (span && cellLine === span.cellLine + span.count) {
        span.count++;
      } else {
        span = {
          scriptLine: lines.length,
          count: 1,
          cellId: id,
          cell: index,
          cellLine
        };
        lineMap.push(span);
      }
    }
  }
  return { script: `${lines.join('\n')}\n`, lineMap };
}

interface Helpers {
  echo: string;
  display: string;
}

function prelude(
  cells: readonly ReadCell[],
  { name = 'a notebook', hive, predefined }: ScriptOptions,
  { echo, display }: Helpers
): string {
  const readings = cells.map(({ reading }) => reading);
  const needed = [...PREDEFINED]
    .filter(([key]) => predefined.has(key))
    .map(([, what]) => what);
  const plots = readings.some(reading => reading.plots);
  const echoes = readings.some(({ result }) => result);
  const paragraphs = [
    [`""${quote(`Made from ${name}, to run with spark-submit.`)}""`],
    [...new Set(readings.flatMap(({ futures }) => futures))],
    [
      plots && 'import os',
      echoes &&
        `from sys import displayhook as ${echo}  # prints a cell's result, unless None`,
      ...needed.map(({ imports }) => imports),
      'from pyspark.sql import SparkSession'
    ],
    [
      plots &&
        'os.environ.setdefault("MPLBACKEND", "Agg")  # a step has no display',
      `spark = SparkSession.builder${hive ? '.enableHiveSupport()' : ''}.getOrCreate()`,
      ...needed.map(({ code }) => code)
    ],
    [
      readings.some(({ result }) => result?.asTable) &&
        `\ndef ${display}(value):\n    ${echo}(value.show() if hasattr(value, "show") else value)\n`
    ]
  ];
  return paragraphs
    .map(paragraph => paragraph.filter(Boolean).join('\n'))
    .filter(Boolean)
    .join('\n\n');
}

interface Line {
  text: string;
  cellLine: number;
}

/** A cell's lines after its edits, each with the line that it came from. */
function render(cell: ReadCell, helpers: Helpers): Line[] {
  const { source, margin, result } = cell.reading;
  const edits: TextEdit[] = [...cell.reading.edits, ...cell.edits];
  if (result) {
    const {
      range: { from, to },
      bracket,
      asTable
    } = result;
    const open = `${asTable ? helpers.display : helpers.echo}(`;
    edits.push(
      { from, to: from, insert: bracket ? `${open}(` : open },
      { from: to, to, insert: bracket ? '))' : ')' }
    );
  }
  edits.sort((a, b) => a.from - b.from || a.to - b.to);
  const lines: Line[] = [{ text: '', cellLine: 1 }];
  let cellLine = 1;
  const append = (text: string, step: number): void => {
    const [first, ...rest] = text.split('\n');
    lines.at(-1)!.text += first;
    rest.forEach(line =>
      lines.push({ text: line, cellLine: (cellLine += step) })
    );
  };
  let position = 0;
  for (const { from, to, insert } of edits) {
    append(source.slice(position, from), 1);
    append(insert, 0);
    cellLine += source.slice(from, to).split('\n').length - 1;
    position = to;
  }
  append(source.slice(position), 1);
  // As textwrap.dedent does to every statement that sparkmagic sends (Command.__init__).
  for (const line of lines) {
    line.text = /^[ \t]*$/.test(line.text)
      ? ''
      : line.text.slice(margin.length);
  }
  const hasText = lines.map(({ text }) => text !== '');
  return lines.slice(hasText.indexOf(true), hasText.lastIndexOf(true) + 1);
}
