#!/usr/bin/env node
import { Command, CommanderError } from 'commander';

import { InputError } from '../core/input-error';
import { addCheck } from './check';
import { EXIT_UNUSABLE } from './io';
import { addScript } from './script';
import { addSize } from './size';
import { addSteps } from './steps';

/** Each adds one command with `program.command(…)`. */
const COMMANDS: ((program: Command) => void)[] = [
  addSize,
  addCheck,
  addScript,
  addSteps
];

const program = new Command('emr-spark')
  .description(
    'Size Spark for Amazon EMR, check notebooks, and turn them into steps.'
  )
  .exitOverride();
COMMANDS.forEach(add => add(program));

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') {
    throw error;
  }
});

try {
  program.parse();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode && EXIT_UNUSABLE;
  } else if (error instanceof InputError) {
    process.stderr.write(`error: ${error.message}\n`);
    process.exitCode = EXIT_UNUSABLE;
  } else {
    throw error;
  }
}
