import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';

import { InputError } from '../src/core/input-error';
import { ROOT, TOOLS, writeFiles } from './paths';

/** Runs a command to its end, and returns all that it printed. */
export function run(
  [command, ...args]: string[],
  options: SpawnSyncOptions = {}
): string {
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    cwd: ROOT,
    maxBuffer: Infinity,
    ...options
  });
  const output = `${stdout ?? ''}${stderr ?? ''}`;
  if (status !== 0) {
    throw new InputError(
      `${output}Failed: ${[command, ...args].join(' ')} ${error?.message ?? ''}`
    );
  }
  return output;
}

/** Returns the first group of `pattern` in a prerequisite's output. */
export function prerequisite(
  command: string[],
  pattern: RegExp,
  advice: string
): string {
  const { stdout, stderr } = spawnSync(command[0], command.slice(1));
  const match = pattern.exec(`${stdout}${stderr}`);
  if (!match) {
    throw new InputError(advice);
  }
  return match[1];
}

/** Makes a folder of tools, unless it was made from the same input files. */
export function install(
  name: string,
  inputs: string[],
  make: (folder: string) => void
): string {
  const folder = join(TOOLS, name);
  const stamp = join(folder, '.stamp');
  const hash = createHash('sha256').update(folder);
  inputs.forEach(input => hash.update(readFileSync(input)));
  const digest = hash.digest('hex');
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== digest) {
    console.error(`Setting up ${name} (once)…`);
    rmSync(folder, { recursive: true, force: true });
    make(folder);
    writeFiles(folder, { '.stamp': digest });
  }
  return folder;
}
