// Installs the last commit in each documented way, outside the checkout.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

import config, { flowsOn } from './playwright.config';

// Workers read this file again, and inherit the variable.
if (!process.env.INSTALL_FOLDER) {
  const folder = mkdtempSync(join(tmpdir(), 'emr-spark-'));
  process.env.INSTALL_FOLDER = folder;
  process.on('exit', () => rmSync(folder, { recursive: true }));
}
const python = join(process.env.INSTALL_FOLDER, 'venv/bin/python');

export default {
  ...config,
  projects: [
    { name: 'install', testMatch: 'install.setup.ts', timeout: 900_000 },
    {
      ...flowsOn('installed wheel', { python, installed: true }),
      dependencies: ['install']
    }
  ]
};
