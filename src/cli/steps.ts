import type { Command } from 'commander';

import { InputError } from '../core/input-error';
import { stepsJson } from '../core/step/export';
import { launchOf } from '../core/step/launch';
import { titleOf } from '../core/step/names';
import { sparkFileUri } from '../core/step/s3';
import { readNotebook } from './io';
import {
  addStepOptions,
  convertWith,
  passes,
  type StepOptions
} from './step-options';

interface StepsOptions extends StepOptions {
  scriptUri: string;
  runtimeRole?: boolean;
}

export function addSteps(program: Command): void {
  const command = program
    .command('steps')
    .description(
      "print a notebook's step as JSON for `aws emr add-steps --steps`"
    )
    .argument('<notebook>', 'an .ipynb file')
    .requiredOption(
      '--script-uri <uri>',
      'where in S3 the output of `script` is put'
    )
    .option(
      '--runtime-role',
      'quote the arguments for a step under a runtime role'
    );
  addStepOptions(command).action(printSteps);
}

function printSteps(path: string, options: StepsOptions): void {
  const scriptUri = sparkFileUri(options.scriptUri);
  if (!scriptUri.endsWith('.py')) {
    throw new InputError(
      `spark-submit takes \`${scriptUri}\` for a jar. Give the script's own URI, ending in .py.`
    );
  }
  const environment = options.environment && sparkFileUri(options.environment);
  const notebook = readNotebook(path);
  const conversion = convertWith(path, notebook, options);
  const name = titleOf(path);
  const hasRole = !!options.runtimeRole;
  const { args, findings } = launchOf(conversion, {
    name,
    scriptUri,
    environment,
    hasRole
  });
  if (passes(path, notebook, [...conversion.findings, ...findings])) {
    process.stdout.write(stepsJson({ name, args }));
  }
}
