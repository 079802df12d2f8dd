// `npm start`: JupyterLab with this checkout's extension, and a cluster for it.
import { Command } from 'commander';
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';

import { InputError } from '../src/core/input-error';
import { useCluster, type Cluster } from './cluster';
import {
  sandboxKernel,
  sandboxSettings,
  startJupyter,
  type Jupyter
} from './jupyter';
import { main } from './main';
import { ROOT, STATE } from './paths';
import { pythonEnvironment } from './python';
import { claimPort, ISOLATED_ENV } from './service';
import { run } from './tools';

const options = new Command('npm start --')
  .option('--livy <url>', 'use your own cluster instead of the sandbox')
  .option('--gateway', 'run kernels behind Enterprise Gateway, like EMR Studio')
  .option('--port <number>', "JupyterLab's port", '8888')
  .option('--no-browser', 'only print the link')
  .parse()
  .opts<{ livy?: string; gateway?: true; port: string; browser: boolean }>();

main(async () => {
  if (options.livy !== undefined && !/^https?:\/\/[^/\s]/.test(options.livy)) {
    throw new InputError('--livy needs a URL such as http://localhost:8998.');
  }
  const port = Number(options.port);
  if (!Number.isInteger(port) || port < 1 || port > 65535) {
    throw new InputError('--port needs a number from 1 to 65535.');
  }
  await claimPort(port, 'JupyterLab (see --port)');
  pythonEnvironment();
  console.error('Building the extension…');
  run(['npm', 'run', '--silent', 'build:extension']);

  const sandbox = options.livy ? undefined : await useCluster();
  const jupyter = await openJupyter(port, sandbox?.cluster);
  await new Promise(resolve =>
    process.on('SIGINT', resolve).on('SIGTERM', resolve)
  );
  console.error('\nStopping…');
  await jupyter.stop();
  await sandbox?.release();
});

async function openJupyter(port: number, cluster?: Cluster): Promise<Jupyter> {
  // Copies, so that edits survive a restart and leave the checkout clean.
  const rootDir = join(STATE, 'notebooks');
  cpSync(join(ROOT, 'examples'), rootDir, { recursive: true, force: false });
  const token = randomBytes(24).toString('hex');
  const folder = join(STATE, `jupyter-${port}`);
  rmSync(join(folder, 'data'), { recursive: true, force: true });
  const jupyter = await startJupyter(folder, {
    port,
    rootDir,
    gateway: options.gateway && [],
    // Your own cluster needs your own AWS settings.
    env: { ...(cluster ? ISOLATED_ENV : process.env), JUPYTER_TOKEN: token },
    settings: cluster && sandboxSettings(cluster)
  });
  jupyter.configureKernels(
    cluster ? sandboxKernel(cluster) : { livyUrl: `${options.livy}` }
  );

  const link = `${jupyter.url}/lab/tree/quickstart.ipynb?token=${token}`;
  if (cluster) {
    console.log(`Livy: ${cluster.livyUrl}  YARN: ${cluster.yarnUrl}`);
  }
  console.log(`JupyterLab: ${link}\nPress Ctrl-C to stop.`);
  if (options.browser) {
    const opener = process.platform === 'darwin' ? 'open' : 'xdg-open';
    // Where there is no desktop, the printed link serves.
    spawn(opener, [link], { detached: true, stdio: 'ignore' }).on(
      'error',
      () => {}
    );
  }
  return jupyter;
}
