import type { Command } from 'commander';

import { readNotebook } from './io';
import type { StepOptions } from './step-options';
import { addStepOptions, convertWith, passes } from './step-options';

export function addScript(program: Command): void {
  const command = program
    .command('script')
    .description('print a notebook as a script for spark-submit')
    .argument('<notebook>', 'an .ipynb file');
  addStepOptions(command).action((path: string, options: StepOptions) => {
    const notebook = readNotebook(path);
    const { script, findings } = convertWith(path, notebook, options);
    if (passes(path, notebook, findings)) {
      process.stdout.write(script);
    }
  });
}
