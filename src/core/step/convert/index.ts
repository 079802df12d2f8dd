import { configureCells } from '../../configure/cell';
import { checkCell } from '../../configure/check';
import { checkPosition } from '../../configure/check/position';
import { toSparkConf } from '../../configure/request';
import { worstFirst } from '../../finding';
import type { Flavor, Notebook } from '../../notebook';
import { flavorOf } from '../../notebook';
import { maskText } from '../../secrets';
import { ReadCache } from './cache';
import { traceData } from './data';
import { checkNames } from './namespaces';
import {
  checkInstalls,
  checkOrder,
  checkOutcome,
  checkSessions,
  checkStop
} from './notebook-checks';
import { applyParameters } from './parameters';
import { UNKNOWN } from './python/values';
import type { ReadCell } from './reading';
import { runsInStep } from './reading';
import { writeScript } from './script';

import type { Conversion, ConvertOptions, StepFinding } from './types';
import { PARAMETERS_TAG, SKIP_TAG } from './types';

export * from './types';
export { ReadCache };

const WAIVABLE = new Set(['package', 'placeholder', 'credential']);
/** Said once, at the first place: they describe the notebook more than a line. */
const SAID_ONCE = new Set(['driver-load', 'cached', 'streaming', 'glue']);

/** Turns a notebook into a script that does what its Spark cells do, or says why not. */
export function convert(
  notebook: Notebook,
  options: ConvertOptions = {},
  cache = new ReadCache()
): Conversion {
  const key = JSON.stringify(options);
  if (cache.last?.notebook !== notebook || cache.last.options !== key) {
    const conversion = convertAnew(notebook, options, cache);
    cache.last = { notebook, options: key, conversion };
  }
  return cache.last.conversion;
}

function convertAnew(
  notebook: Notebook,
  options: ConvertOptions,
  cache: ReadCache
): Conversion {
  const flavor = flavorOf(notebook.kernelName, notebook.cells);
  const refusal = refuse(notebook, flavor);
  const cells = refusal
    ? []
    : readCells(notebook, flavor?.host ?? 'kernel', cache);
  const inStep = cells.filter(runsInStep);
  const candidates = configureCells(notebook).filter(
    ({ index }) => !notebook.cells[index].tags.includes(SKIP_TAG)
  );
  const configure =
    candidates.find(({ id }) => id === options.configureCell) ??
    candidates.at(-1);
  const request = configure?.request ?? {};

  const given = applyParameters(cells, options.parameters ?? {});
  const names = checkNames(cells);
  const data = traceData(inStep);
  const findings = refusal ?? [
    ...(configure
      ? checkCell(configure, { deployMode: 'cluster' })
      : []
    ).flatMap(forStep),
    ...checkPosition(notebook, candidates).filter(
      ({ severity }) => severity !== 'info'
    ),
    ...cells.flatMap(ownFindings),
    ...given.findings,
    ...names.findings,
    ...data.findings,
    ...checkInstalls(data.installs, options.environment),
    ...checkSessions(cells, inStep),
    ...checkStop(inStep),
    ...checkOrder(inStep),
    ...checkOutcome(cells, data.writes)
  ];
  const catalog = toSparkConf(request)['spark.sql.catalogImplementation'];
  const requirements = data.installs.map(({ requirement }) => requirement);
  // The checks that follow each edit need no script.
  let written: ReturnType<typeof writeScript> | undefined;
  const write = (): ReturnType<typeof writeScript> =>
    (written ??= writeScript(cells, {
      name: options.name,
      hive: (options.catalog ?? catalog) !== 'in-memory',
      predefined: names.predefined
    }));
  return {
    get script() {
      return write().script;
    },
    get lineMap() {
      return write().lineMap;
    },
    findings: settle(findings, notebook, options.waived ?? []),
    parameters: given.parameters,
    packages: [...new Set(requirements)].filter(
      name => !name.includes(UNKNOWN)
    ),
    writes: data.writes,
    configure: { cell: configure?.index, request }
  };
}

function refuse(
  { kernelName }: Notebook,
  flavor: Flavor | undefined
): StepFinding[] | undefined {
  if (flavor?.host === 'kernel' && flavor.language !== 'python') {
    const language = flavor.language === 'r' ? 'An R' : 'A Scala';
    const message = `${language} notebook needs a jar to run as a step. Only Python notebooks can become a script.`;
    return [{ rule: 'other-language', severity: 'error', message }];
  }
  if (!flavor && kernelName) {
    const message = `This notebook's kernel, \`${kernelName}\`, is not sparkmagic's, and no cell uses \`%%spark\`, so none runs on the cluster. Choose the PySpark kernel.`;
    return [{ rule: 'no-sparkmagic', severity: 'error', message }];
  }
  return undefined;
}

/** A session survives these, and a step does not. Livy's version is nothing to a step. */
function forStep(finding: StepFinding): StepFinding[] {
  if (/^(placeholder|local-master)$/.test(finding.rule)) {
    return [{ ...finding, severity: 'error' }];
  }
  return finding.rule === 'livy-version' ? [] : [finding];
}

function readCells(
  notebook: Notebook,
  host: Flavor['host'],
  cache: ReadCache
): ReadCell[] {
  const cells: ReadCell[] = [];
  let heading: string | undefined;
  notebook.cells.forEach(
    ({ id, type, source, tags, executionCount }, index) => {
      if (type === 'markdown') {
        heading = /^#+ +(\P{Cc}{1,100})/mu.exec(source)?.[1].trim() ?? heading;
      } else if (type === 'code' && source.trim()) {
        cells.push({
          index,
          id,
          reading: cache.read(source, host),
          skipped: tags.includes(SKIP_TAG),
          // papermill's own cell would else override a value given here.
          hasParameters:
            tags.includes(PARAMETERS_TAG) ||
            tags.includes('injected-parameters'),
          executionCount,
          heading: heading && maskText(heading),
          edits: [],
          values: new Map()
        });
        heading = undefined;
      }
    }
  );
  cache.sweep();
  return cells;
}

/** A cell's findings, but for those about a default that a parameter replaces. */
function ownFindings({
  index,
  reading,
  skipped,
  edits
}: ReadCell): StepFinding[] {
  return (skipped ? [] : reading.findings)
    .filter(
      ({ range }) =>
        !edits.some(({ from, to }) => from <= range!.from && range!.to <= to)
    )
    .map(finding => ({ ...finding, cell: index }));
}

/** Applies the waivers, and puts the worst first, then the notebook's order. */
function settle(
  findings: StepFinding[],
  notebook: Notebook,
  waived: readonly string[]
): StepFinding[] {
  const said = new Set<string>();
  const settled = findings
    .filter(
      ({ rule }) => !SAID_ONCE.has(rule) || (!said.has(rule) && said.add(rule))
    )
    .map((finding): StepFinding => {
      const { rule, severity, cell, range } = finding;
      if (severity !== 'error' || !WAIVABLE.has(rule)) {
        return finding;
      }
      const waiver = `${rule}:${notebook.cells[cell!].id}:${range!.from}-${range!.to}`;
      return {
        ...finding,
        waiver,
        severity: waived.includes(waiver) ? 'info' : 'error'
      };
    });
  return worstFirst(settled.sort((a, b) => (a.cell ?? -1) - (b.cell ?? -1)));
}
