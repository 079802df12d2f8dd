import { basename } from 'node:path';

import type { Command } from 'commander';

import { configureCells } from '../core/configure/cell';
import { InputError } from '../core/input-error';
import type { Notebook } from '../core/notebook';
import type { Conversion } from '../core/step/convert';
import { convert } from '../core/step/convert';
import { EXIT_FINDINGS, formatFindings } from './io';

/** The choices of the review dialog, as options. */
export interface StepOptions {
  parameter?: string[];
  waive?: string[];
  environment?: string;
  configureCell?: string;
}

const collect = (value: string, earlier: string[] = []): string[] => [
  ...earlier,
  value
];

export function addStepOptions(command: Command): Command {
  return command
    .option(
      '-p, --parameter <name=value>',
      "a parameter's value; repeatable",
      collect
    )
    .option(
      '--waive <id>',
      'accept one finding, by the id that it prints; repeatable',
      collect
    )
    .option(
      '--environment <uri>',
      "a packed environment that holds the notebook's packages"
    )
    .option(
      '--configure-cell <number>',
      'which %%configure cell to use, if not the last'
    );
}

export function convertWith(
  path: string,
  notebook: Notebook,
  options: StepOptions
): Conversion {
  const parameters = Object.fromEntries(
    (options.parameter ?? []).map(splitParameter)
  );
  const chosen = configureCells(notebook).find(
    ({ index }) => index + 1 === Number(options.configureCell)
  );
  if (options.configureCell !== undefined && !chosen) {
    throw new InputError(
      `${path}: cell ${options.configureCell} is not a %%configure cell. Cells count from 1.`
    );
  }
  const conversion = convert(notebook, {
    name: basename(path),
    parameters,
    waived: options.waive,
    environment: options.environment,
    configureCell: chosen?.id
  });
  const names = conversion.parameters.map(({ name }) => name);
  const unknown = Object.keys(parameters).find(name => !names.includes(name));
  if (unknown !== undefined) {
    const known = names.length
      ? `It has ${names.join(', ')}.`
      : 'Tag the cell that sets it "parameters".';
    throw new InputError(`${path} has no parameter "${unknown}". ${known}`);
  }
  return conversion;
}

function splitParameter(pair: string): [string, string] {
  const at = pair.indexOf('=');
  if (at < 0) {
    throw new InputError(`Write --parameter ${pair}=VALUE.`);
  }
  return [pair.slice(0, at).trim(), pair.slice(at + 1)];
}

/** Prints the errors and warnings on stderr. Returns false, with the exit code set, if any blocks. */
export function passes(
  path: string,
  notebook: Notebook,
  findings: Conversion['findings']
): boolean {
  const shown = findings.filter(({ severity }) => severity !== 'info');
  process.stderr.write(formatFindings(path, notebook, shown));
  const blocked = shown.some(({ severity }) => severity === 'error');
  process.exitCode = blocked ? EXIT_FINDINGS : 0;
  return !blocked;
}
