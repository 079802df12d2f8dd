import { expect, test } from '@playwright/test';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

import { awsEnvironment } from '../sandbox/aws';
import { useCluster } from '../sandbox/cluster';
import { ROOT } from '../sandbox/paths';
import { answers, claimPort } from '../sandbox/service';
import { run } from '../sandbox/tools';
import { SIDEBAR_ID } from './support/lab';

/** A PATH that has only the given programs. */
function pathWith(...programs) {
  const folder = test.info().outputPath('bin');
  mkdirSync(folder);
  for (const name of programs) {
    symlinkSync(run(['which', name]).trim(), `${folder}/${name}`);
  }
  return folder;
}

function failure(args, env = process.env) {
  const { status, stderr } = spawnSync(
    process.execPath,
    ['--import=tsx', ...args],
    { cwd: ROOT, env, encoding: 'utf8' }
  );
  expect(status).toBe(1);
  return stderr.trim();
}

test.describe('npm start', () => {
  test('says in one line what is wrong', () => {
    const start = (...args) => failure(['sandbox/start.ts', ...args]);
    expect(start('--port', '8998')).toMatch(/^Port 8998 is busy.*shows\.$/);
    expect(start('--port', 'x')).toBe('--port needs a number from 1 to 65535.');
    expect(start('--livy', 'localhost:8998')).toMatch(/^--livy needs a URL.*$/);

    const PATH = pathWith();
    const install = [
      '-e',
      'require("./sandbox/main").main(require("./sandbox/java").installJavaTools)'
    ];
    expect(failure(install, { PATH })).toMatch(/^JDK 17 is missing: .*$/);
    writeFileSync(`${PATH}/javac`, '#!/bin/sh\necho javac 11', { mode: 0o755 });
    expect(failure(install, { PATH })).toMatch(/^JDK 17 is missing: .*$/);
  });

  for (const args of [[], ['--gateway'], ['--livy', 'http://127.0.0.1:8998']]) {
    test(`[${args}] opens the example, and Ctrl-C ends it @slow`, async ({
      page
    }) => {
      const port = await claimPort(0);
      const { cluster } = await useCluster();
      const ownCluster = {
        ...awsEnvironment(cluster.emr.url),
        PATH: pathWith('node', 'npm', 'ps', 'sh')
      };
      const npm = spawn(
        'npm',
        ['start', '--', '--no-browser', `--port=${port}`, ...args],
        {
          cwd: ROOT,
          env: { ...process.env, ...(args[0] === '--livy' && ownCluster) },
          stdio: ['ignore', 'pipe', 'inherit'],
          detached: true
        }
      );
      const exit = once(npm, 'exit');
      const api = `http://127.0.0.1:${port}/api`;
      try {
        for await (const line of createInterface(npm.stdout)) {
          if (line.startsWith('JupyterLab: ')) {
            await page.goto(line.split(' ')[1]);
            break;
          }
        }
        expect((await fetch(`${api}/contents`)).status).toBe(403);
        await expect(page.locator('.jp-Notebook')).toContainText('spark');
        await page.getByRole('tab', { name: 'EMR Spark' }).click();
        await expect(page.locator(`#${SIDEBAR_ID}`)).toContainText(
          /no session/i,
          {
            timeout: 90_000
          }
        );
      } finally {
        process.kill(-npm.pid, 'SIGINT');
        await exit;
      }
      expect(await answers(api)).toBe(false);
    });
  }
});
