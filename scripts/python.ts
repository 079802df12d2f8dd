// Runs a tool of the pinned Python environment, which is set up if need be.
import { spawnSync } from 'node:child_process';

import { main } from '../sandbox/main';
import { pythonEnvironment } from '../sandbox/python';

main(() => {
  const args = ['-m', ...process.argv.slice(2)];
  const { status } = spawnSync(pythonEnvironment(), args, { stdio: 'inherit' });
  process.exitCode = status ?? 1;
});
