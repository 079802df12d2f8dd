import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import { parser } from '@lezer/python';

import { PYTHON_BIN } from '../sandbox/paths';
import { parseNotebook } from '../src/core/notebook-file';
import { convert, ReadCache } from '../src/core/step/convert';
import { median, rounded } from './support/figures';
import { notebookText } from './support/notebook';

const ROUNDS = 5;
const CLI = 'dist/emr-spark.js';
const JUPYTER = join(PYTHON_BIN, 'jupyter');

/** The median milliseconds of each task. They take turns, so that noise hits all alike. */
function race(...tasks: ((round: number) => unknown)[]): number[] {
  const times = tasks.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    tasks.forEach((task, index) => {
      const start = performance.now();
      task(round);
      times[index].push(performance.now() - start);
    });
  }
  return times.map(all => median(all));
}

const run =
  (command: string, ...args: string[]) =>
  () =>
    execFileSync(command, args, { stdio: 'pipe', maxBuffer: 2 ** 26 });

function asProcesses(notebook: string, path: string) {
  const [scriptMs, checkMs, nbconvertMs] = race(
    run(process.execPath, CLI, 'script', path),
    run(process.execPath, CLI, 'check', '--step', path),
    run(JUPYTER, 'nbconvert', '--to', 'python', '--stdout', path)
  ).map(Math.round);
  return {
    notebook,
    scriptMs,
    checkMs,
    nbconvertMs,
    speedup: rounded(nbconvertMs / scriptMs)
  };
}

/** As in the browser: a first check, and one after a keystroke. */
function inProcess(cells: number) {
  const notebook = parseNotebook(notebookText(cells));
  const startParse = parser.startParse.bind(parser);
  let parses = 0;
  let cache: ReadCache;
  const [firstMs, keystrokeMs] = race(
    () => convert(notebook, {}, (cache = new ReadCache())),
    round => {
      const [first, ...rest] = notebook.cells;
      parses = 0;
      parser.startParse = (...args) => (parses++, startParse(...args));
      convert(
        {
          ...notebook,
          cells: [{ ...first, source: `${first.source} + ${round}` }, ...rest]
        },
        {},
        cache
      );
      parser.startParse = startParse;
    }
  ).map(time => rounded(time));
  return { cells, firstMs, keystrokeMs, parses };
}

const folder = mkdtempSync(join(tmpdir(), 'emr-spark-'));
try {
  const processes = [
    asProcesses('quickstart', 'examples/quickstart.ipynb'),
    ...[200, 2000].map(count => {
      const path = join(folder, `${count}.ipynb`);
      writeFileSync(path, notebookText(count));
      return asProcesses(`${count} cells`, path);
    })
  ];
  const [large, small] = [2000, 200].map(inProcess);
  console.table(processes);
  console.table([small, large]);
  console.log(
    JSON.stringify({
      speedup: processes[0].speedup,
      speedup200: processes[1].speedup,
      speedup2000: processes[2].speedup,
      growthFor10x: rounded(large.firstMs / small.firstMs),
      keystrokeMs2000: large.keystrokeMs,
      parsesPerKeystroke: large.parses
    })
  );
} finally {
  rmSync(folder, { recursive: true });
}
