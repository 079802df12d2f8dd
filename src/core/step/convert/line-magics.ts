import type { Range } from '../../finding';
import { Options } from './options';
import type { Reading } from './reading';
import { report } from './reading';

/** These set up or inspect the notebook, and have no part in a script. */
const HARMLESS =
  /^(matplotlib|(re|un)?load_ext|autoreload|aimport|autosave|lsmagic|magic|config|manage_spark|spark|info|logs|help|whos?|who_ls|pinfo2?|history|pwd|xmode|precision|pprint|time|timeit|reset|.*\?)$/;
const SHELL =
  /^(pip3?|conda|mamba|sx|system|ls|cat|cp|mv|rm|mkdir|cd|env|set_env)$/;
const WORKSPACE = /^(store|u?mount_workspace_dir|generate_s3_download_url)$/;

export const DROPPED_PLOT =
  'A step has nowhere to show this plot. Save it to S3 to keep it.';

export function reportShell(reading: Reading, range: Range): void {
  report(
    reading,
    'warning',
    'dropped-shell',
    range,
    'Shell commands are left out: a step runs on another machine. If it needs their effect, use a bootstrap action or a packed environment.'
  );
}

export function reportPlot(reading: Reading, range: Range): void {
  report(reading, 'warning', 'dropped-plot', range, DROPPED_PLOT);
}

export function reportUnknown(
  reading: Reading,
  range: Range,
  magic: string
): void {
  const reason = /^%(run|load|execute_notebook)$/.test(magic)
    ? `\`${magic}\` runs code that is not in this notebook. Paste that code in`
    : `What \`${magic}\` does in a script is not known. Replace it with Python`;
  report(
    reading,
    'error',
    'unknown-magic',
    range,
    `${reason}, or leave the cell out of the step.`
  );
}

/** Reads a `%` or `!` line. Returns the Python that stands for it, if any does. */
export function readLineMagic(
  reading: Reading,
  range: Range,
  place: 'spark' | 'local'
): string | undefined {
  const line = reading.source.slice(range.from, range.to);
  const [, sign, name, args] = /^(!|%%?)(\S*)\s*(.*)/.exec(line)!;
  if (sign === '!' || SHELL.test(name)) {
    reportShell(reading, range);
  } else if (name === 'matplot') {
    reportPlot(reading, range);
  } else if (sign === '%%' || /^(local|sql)$/.test(name)) {
    report(
      reading,
      'error',
      'misplaced-magic',
      range,
      `\`%%${name}\` works only at the very start of a cell, with both percent signs.`
    );
  } else if (
    place === 'spark' &&
    /^(table|json)$/.test(name) &&
    /^\w+\s*$/.test(args)
  ) {
    // Livy's own magics show a variable (fake_shell.magic_router).
    return `print(${args.trim()})`;
  } else if (place === 'local' && WORKSPACE.test(name)) {
    report(
      reading,
      'warning',
      'local-effect',
      range,
      `\`%${name}\` acts beside Jupyter, so it is left out.`
    );
  } else if (
    !HARMLESS.test(name) ||
    (place === 'spark' && name.startsWith('time'))
  ) {
    reportUnknown(reading, range, sign + name);
  }
  if (name === 'spark') {
    readSparkOptions(reading, new Options(args));
  } else if (name === 'store' || name === 'time') {
    // `%store -r a` and `%time a = …` both set `a`.
    const targets =
      name === 'store' ? args : args.slice(0, args.indexOf('=') + 1);
    for (const [word] of targets.matchAll(/\p{XID_Continue}+/gu)) {
      reading.localVariables.push({ name: word, at: range.to });
    }
  }
  return undefined;
}

/** Notes the local frame that `-o` makes, and the session that `add` starts. */
export function readSparkOptions(reading: Reading, options: Options): void {
  const output = options.get('o', 'output');
  if (output) {
    reading.localVariables.push({ name: output, at: 0 });
  }
  if (options.words[0] === 'add') {
    reading.added.push([
      options.get('s', 'session') ?? '',
      options.get('l', 'language') ?? 'python'
    ]);
  }
}
