import type { Magic } from '../../configure/magic';
import { isConfigureMagic, readMagic } from '../../configure/magic';
import type { Flavor } from '../../notebook';
import { maskText } from '../../secrets';
import { readSparkOptions, reportShell, reportUnknown } from './line-magics';
import { readLocalCode } from './local-code';
import { Options } from './options';
import type { Reading } from './reading';
import { emptyReading, report } from './reading';
import { readSparkCode } from './spark-code';
import { readSql } from './sql';

/** The kernels take these with one `%` too (UserCodeParser._magics_with_no_cell_body). */
const ALWAYS_WHOLE_CELL =
  /^(info|logs|cleanup|delete|help|spark|send_to_spark)$/;
const KERNEL_ONLY =
  /^(local|sql|configure|send_to_spark|pretty|display|pyspark)$/;
/** These run the rest of the cell in IPython, where it can open with another magic. */
const WRAPPER = /^(time|timeit|capture|prun)$/;
const NOTEBOOK_ONLY =
  /^(info|logs|help|delete|html|HTML|markdown|latex|svg|js|javascript|.*\?)$/;
const SHELL = /^(bash|sh|script|sx|system|writefile|!)$/;
const NAME = /^[\p{XID_Start}_]\p{XID_Continue}*$/u;

/** Decides where a cell runs, as sparkmagic does, and reads it accordingly. */
export function readCell(source: string, host: Flavor['host']): Reading {
  const reading = emptyReading(source);
  let reader = host;
  let saidLocal = host === 'ipython';
  let start = 0;
  for (;;) {
    const found = readMagic(source.slice(start), reader);
    if (!found && reader === 'kernel') {
      readSparkCode(reading, 0);
      return reading;
    }
    const magic = found && {
      ...found,
      from: start + found.from,
      to: start + found.to
    };
    if (
      host === 'ipython' &&
      magic?.wholeCell &&
      KERNEL_ONLY.test(magic.name)
    ) {
      reading.leftOut = 'needs the PySpark kernel';
      report(
        reading,
        'error',
        'wrong-kernel',
        magic,
        `\`%%${magic.name}\` belongs to sparkmagic's kernels, but this notebook is for plain IPython, where only \`%%spark\` cells run in Spark. Choose the PySpark kernel, or use \`%%spark\`.`
      );
      return reading;
    } else if (magic?.name === 'local') {
      start = source.indexOf('local', magic.from) + 'local'.length;
      saidLocal = true;
    } else if (magic?.wholeCell && WRAPPER.test(magic.name)) {
      start = magic.to;
    } else if (
      magic &&
      (magic.wholeCell ||
        (reader === 'kernel' && ALWAYS_WHOLE_CELL.test(magic.name)))
    ) {
      readCellMagic(reading, magic);
      return reading;
    } else {
      readLocalCode(reading, start, !saidLocal);
      return reading;
    }
    reader = 'ipython';
  }
}

function readCellMagic(reading: Reading, magic: Magic): void {
  const { name, to } = magic;
  const options = new Options(magic.args);
  const body = reading.source.slice(to).trim();
  const isCommand =
    name === 'spark' &&
    /^(add|info|logs|delete|cleanup)$/.test(options.words[0]);
  if (isConfigureMagic(magic)) {
    reading.leftOut = 'becomes the options of spark-submit';
  } else if (/^(spark|sql|pyspark|pretty|display)$/.test(name) && !isCommand) {
    readSparkCell(reading, magic, options);
  } else if (name === 'send_to_spark') {
    readSend(reading, magic, options);
  } else if (SHELL.test(name)) {
    const commented = maskText(reading.source.trim()).replace(/^/gm, '# ');
    reading.leftOut = `runs in a shell\n${commented}`;
    reportShell(reading, magic);
  } else {
    reading.leftOut = 'only serves the notebook';
    readSparkOptions(reading, options);
    if (name === 'cleanup' || (isCommand && options.words[0] === 'cleanup')) {
      report(
        reading,
        'warning',
        'cleanup',
        magic,
        "This is left out. In the notebook it deletes every Livy session that it can, and those may be other people's."
      );
    } else if (
      /^(scalaspark|rspark|scala|R|python[23]?|perl|ruby)$/.test(name)
    ) {
      report(
        reading,
        'error',
        'other-language',
        magic,
        `A \`%%${name}\` cell cannot be part of a PySpark script. Rewrite it, or leave it out of the step.`
      );
    } else if (!isCommand && !NOTEBOOK_ONLY.test(name)) {
      reportUnknown(reading, magic, `%%${name}`);
    } else if (body && (isCommand || ALWAYS_WHOLE_CELL.test(name))) {
      report(
        reading,
        'warning',
        'ignored-body',
        magic,
        'sparkmagic runs nothing below this magic, so the rest of the cell is left out.'
      );
    }
  }
}

function readSparkCell(reading: Reading, magic: Magic, options: Options): void {
  readSparkOptions(reading, options);
  reading.session = options.get('s', 'session');
  if (options.words.length) {
    report(
      reading,
      'error',
      'magic-arguments',
      magic,
      `Only options can follow \`%%${magic.name}\` on its line. Move the code to the next line.`
    );
  }
  if (magic.name === 'sql' || options.get('c', 'context') === 'sql') {
    readSql(reading, magic.to, {
      quiet: options.get('q', 'quiet') !== undefined,
      rows: Math.trunc(Number(options.get('n', 'maxrows')))
    });
  } else {
    readSparkCode(reading, magic.to, magic.name === 'display');
  }
}

function readSend(reading: Reading, magic: Magic, options: Options): void {
  const local = options.get('i', 'input') ?? '';
  const remote = options.get('n', 'varname') ?? local;
  const range = { from: magic.from, to: magic.to };
  reading.variables.push({ name: remote, at: 0 });
  if (
    !NAME.test(local) ||
    !NAME.test(remote) ||
    reading.source.slice(magic.to).trim()
  ) {
    report(
      reading,
      'error',
      'magic-arguments',
      range,
      'Write `%%send_to_spark -i variable`, alone in its cell.'
    );
  } else if ((options.get('t', 'vartype') ?? 'str').toLowerCase() === 'str') {
    reading.send = { local, remote, range };
  } else {
    report(
      reading,
      'error',
      'sent-frame',
      range,
      `The frame \`${local}\` is made beside Jupyter, where a step cannot reach. Save it to S3 and read \`${remote}\` from there in Spark.`
    );
  }
}
