// `npm run bench -- NAME`: builds, then runs benchmarks/NAME.
import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';

import { main } from '../sandbox/main';
import { ROOT } from '../sandbox/paths';
import { pythonEnvironment } from '../sandbox/python';
import { run } from '../sandbox/tools';
import { InputError } from '../src/core/input-error';

const FOLDER = join(ROOT, 'benchmarks');

main(() => {
  const [name, ...args] = process.argv.slice(2);
  const names = readdirSync(FOLDER, { recursive: true, encoding: 'utf8' })
    .map(path => /^([^/]+)(\/index)?\.ts$/.exec(path)?.[1])
    .filter(Boolean);
  if (!names.includes(name)) {
    throw new InputError(`Usage: npm run bench -- <${names.join('|')}>`);
  }
  pythonEnvironment();
  run(['npm', 'run', '--silent', 'build']);
  const loaders = ['--require=./scripts/require-text.cjs', '--import=tsx'];
  const { status } = spawnSync(
    process.execPath,
    [...loaders, join(FOLDER, name), ...args],
    { stdio: 'inherit' }
  );
  process.exitCode = status ?? 1;
});
