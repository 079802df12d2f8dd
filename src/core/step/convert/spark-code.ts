import { maskText } from '../../secrets';
import { dataUseOf } from './data';
import { HABITS } from './habits';
import { readLineMagic } from './line-magics';
import { checkLiterals } from './literals';
import { findNames } from './python/names';
import { findSyntaxError } from './python/syntax';
import type { Code, Node } from './python/tree';
import { parsePython, statementsOf } from './python/tree';
import type { Call, Template } from './python/values';
import { callOf, chainOf, lastName, templateOf } from './python/values';
import type { Reading } from './reading';
import { report, variableOf } from './reading';

const MAIN_GUARD =
  /^(__name__ *[!=]= *.__main__.|.__main__. *[!=]= *__name__)$/;
const PLOTTING = /\b(matplotlib|seaborn|plotly|pylab|altair|bokeh)\b/;

const PACKAGE_CALL = /^(install_pypi_package|uninstall_package|list_packages)$/;
const RETURNS_NONE =
  /^(print|show|printSchema|explain|create\w*TempView|registerTempTable|saveAs\w+|insertInto|setLogLevel|stop)$/;

/** Reads Python that runs in the Spark session, from `start` on. */
export function readSparkCode(
  reading: Reading,
  start: number,
  asTable = false
): void {
  reading.edits.push({ from: 0, to: start, insert: '' });
  const code = parseWithoutLastBackslash(reading, start);
  reading.margin = code.margin;
  for (const line of code.magics) {
    const replacement = readLineMagic(reading, line, 'spark');
    reading.edits.push({
      ...line.range,
      insert: replacement ?? `# ${maskText(line.text)}`
    });
  }
  const { binds, reads, stars } = findNames(code);
  const globalReads = new Set(reads.map(({ range }) => range.from));
  const template = (node?: Node): Template =>
    templateOf(node, name => globalReads.has(name.from));
  reading.variables = binds.map(bind => variableOf(bind, template));
  reading.stars = stars;

  // Under a misplaced %%sql, say, every line would be an error.
  const problem = findSyntaxError(code);
  if (problem) {
    if (!reading.findings.some(({ rule }) => rule === 'misplaced-magic')) {
      report(reading, 'error', 'syntax', problem.range, problem.message);
    }
    return;
  }
  reading.findings.push(...checkLiterals(code));
  const dropped = readNodes(reading, code, template);
  reading.reads = reads.filter(({ range }) => !dropped.has(range.from));
  const last = statementsOf(code.root).at(-1);
  if (
    last?.type === 'ExpressionStatement' &&
    !isDropped(last) &&
    !returnsNone(last)
  ) {
    reading.result = {
      range: last.range,
      bracket: last.kids.length > 1,
      asTable
    };
  }
}

/** Returns the offsets of the nodes that it drops from the script. */
function readNodes(
  reading: Reading,
  code: Code,
  template: (node?: Node) => Template
): Set<number> {
  const dropped = new Set<number>();
  let droppedUntil = 0;
  for (const node of code.nodes) {
    const call = callOf(node);
    if (node.from >= droppedUntil && isDropped(node)) {
      drop(reading, node);
      droppedUntil = node.to;
    }
    if (node.from < droppedUntil) {
      dropped.add(node.from);
    }
    if (call) {
      readCall(reading, call, template);
    } else if (node.type === 'ImportStatement') {
      readImport(reading, node);
    } else if (node.type === 'BinaryExpression' && MAIN_GUARD.test(node.text)) {
      report(
        reading,
        'warning',
        'main-guard',
        node,
        'Under Livy `__name__` is not `"__main__"`, but in the step it is: this test comes out the other way. Remove it, so that both do the same.'
      );
    }
  }
  return dropped;
}

function isDropped(node: Node): boolean {
  const { type, kids } = node;
  switch (type) {
    case 'CallExpression':
      return (
        kids[0].type === 'MemberExpression' &&
        PACKAGE_CALL.test(lastName(kids[0]))
      );
    case 'ExpressionStatement':
      return kids.length === 1 && isDropped(kids[0]);
    case 'ImportStatement':
      return isFuture(node);
    case 'ScopeStatement':
      // Outside a function it does nothing, and is an error once another cell has used the name.
      return kids[0].type === 'global' && !node.within(/Definition$/);
    default:
      return false;
  }
}

function isFuture({ kids }: Node): boolean {
  return kids[0].type === 'from' && kids[1].text === '__future__';
}

/** Python 3.7 let a cell end in a backslash; in a script it would join the next cell. */
function parseWithoutLastBackslash(reading: Reading, start: number): Code {
  const text = reading.source.trimEnd();
  if (text.endsWith('\\')) {
    const from = text.length - 1;
    const code = parsePython(text.slice(0, from), start);
    if (![...code.comments, ...code.magics].some(({ to }) => to === from)) {
      const edit = { from, to: from + 1, insert: '' };
      reading.edits.push(edit);
      report(
        reading,
        'warning',
        'last-backslash',
        edit,
        'This backslash continues nothing, so it is dropped.',
        { label: 'Remove it', edits: [edit] }
      );
      return code;
    }
  }
  return parsePython(reading.source, start);
}

function readImport(reading: Reading, node: Node): void {
  reading.plots ||= PLOTTING.test(node.text);
  if (isFuture(node)) {
    reading.futures.push(node.text);
  } else if (node.kids[1].text === 'awsglue') {
    report(
      reading,
      'warning',
      'glue',
      node,
      '`awsglue` is part of AWS Glue. EMR does not have it unless you install it.'
    );
  }
}

function readCall(
  reading: Reading,
  call: Call,
  template: (node?: Node) => Template
): void {
  const { name, node, receiver } = call;
  const range = { from: node.kids[1].from - name.length, to: node.to };
  const habit = HABITS.find(
    habit => habit.name.test(name) && (habit.when?.(call) ?? true)
  );
  if (habit) {
    report(
      reading,
      habit.severity,
      habit.rule,
      range,
      habit.message,
      habit.fix?.(call)
    );
  }
  if (name === 'install_pypi_package' && receiver) {
    const [first] = [...call.args, ...call.keywords.values()];
    reading.installs.push({ requirement: template(first), range: node.range });
  }
  const use = dataUseOf(call, template);
  if (use) {
    reading.data.push(use);
  }
  if (
    name === 'stop' &&
    /^(spark|sc)\b/.test(receiver?.text ?? '') &&
    !node.within(/Definition$/)
  ) {
    reading.stop ??= node.range;
  }
}

/** Comments out a statement that has its lines to itself; elsewhere something must stand in. */
function drop({ edits, margin }: Reading, node: Node): void {
  const insert =
    node.parent!.type === 'Script'
      ? `# ${maskText(node.text).replaceAll(`\n${margin}`, `\n${margin}# `)}`
      : node.type === 'CallExpression'
        ? 'None'
        : 'pass';
  edits.push({ ...node.range, insert });
}

/** Such calls are left bare, since there is nothing to print. */
function returnsNone({ kids }: Node): boolean {
  const call = kids.length === 1 ? callOf(kids[0]) : undefined;
  return (
    !!call &&
    (RETURNS_NONE.test(call.name) ||
      (/^(save|parquet|csv|json|orc|text|jdbc)$/.test(call.name) &&
        chainOf(call.node).has('write')))
  );
}
