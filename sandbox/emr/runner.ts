import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdir, open, readdir, readFile, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';

import type { Moto } from './moto';

export interface RunnerOptions {
  /** Each step gets a folder here, for its downloads and its logs. */
  workDir: string;
  /** A step's whole environment. `spark-submit` must be on its PATH. */
  env: NodeJS.ProcessEnv;
  /** Each NodeManager's `yarn.nodemanager.log-dirs`. */
  containerLogDirs: readonly string[];
}

export interface Run {
  stepId: string;
  args: readonly string[];
  /** `<LogUri>/<cluster>`, when the cluster keeps logs. */
  logUri?: string;
  signal: AbortSignal;
}

const FILE_OPTIONS = ['--jars', '--py-files', '--files', '--archives'];

/** Does what EMR's command-runner.jar and log pusher do with one step. */
export class Runner {
  constructor(
    private readonly moto: Moto,
    private readonly options: RunnerOptions
  ) {}

  /** Resolves to the reason for failure, or to undefined on success. */
  async run(run: Run): Promise<string | undefined> {
    const dir = join(this.options.workDir, run.stepId);
    await mkdir(dir, { recursive: true });
    const failure = await this.execute(run, dir).catch(
      (error: Error) => error.message
    );
    await writeFile(
      join(dir, 'controller'),
      `${failure ?? 'Step succeeded'}\n`
    );
    if (run.logUri) {
      await this.pushLogs(run, dir).catch(() => {
        // As on EMR, a log bucket that cannot be written does not fail the step.
      });
    }
    return failure;
  }

  private async execute(run: Run, dir: string): Promise<string | undefined> {
    // command-runner.jar drops empty arguments and deletes `}}`.
    const [command, ...args] = run.args
      .map(arg => arg.replaceAll('}}', ''))
      .filter(Boolean);
    if (command !== 'spark-submit') {
      return 'The sandbox runs only spark-submit steps.';
    }
    const localArgs = await this.download(args, dir);
    const stdout = await open(join(dir, 'stdout'), 'w');
    const stderr = await open(join(dir, 'stderr'), 'w');
    try {
      const child = spawn(command, localArgs, {
        cwd: dir,
        env: this.options.env,
        stdio: ['ignore', stdout.fd, stderr.fd],
        signal: run.signal
      });
      const [code] = await once(child, 'exit');
      return code === 0 ? undefined : 'Unknown Error.';
    } finally {
      await Promise.all([stdout.close(), stderr.close()]);
    }
  }

  /** Fetches the script and its files, from any bucket. */
  private async download(args: string[], dir: string): Promise<string[]> {
    const fetchFile = async (uri: string): Promise<string> => {
      const [address, alias] = uri.split('#');
      if (!/^s3[an]?:\/\//.test(address)) {
        return uri;
      }
      const path = join(dir, 'files', basename(address));
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, await this.moto.get(address));
      return alias ? `${path}#${alias}` : path;
    };
    const local = [...args];
    let index = 0;
    for (; local[index]?.startsWith('--'); index += 2) {
      if (FILE_OPTIONS.includes(local[index])) {
        const files = local[index + 1].split(',').map(fetchFile);
        local[index + 1] = (await Promise.all(files)).join(',');
      }
    }
    if (index < local.length) {
      local[index] = await fetchFile(local[index]);
    }
    return local;
  }

  private async pushLogs({ logUri, stepId }: Run, dir: string): Promise<void> {
    const push = async (path: string, key: string): Promise<void> => {
      if (existsSync(path)) {
        const packed = gzipSync(await readFile(path));
        await this.moto.put(`${logUri}/${key}.gz`, packed);
      }
    };
    for (const name of ['controller', 'stdout', 'stderr']) {
      await push(join(dir, name), `steps/${stepId}/${name}`);
    }
    const stderr = await readFile(join(dir, 'stderr'), 'utf8');
    const [application] = /application_\d+_\d+/.exec(stderr) ?? [];
    if (!application) {
      return;
    }
    const folders = this.options.containerLogDirs
      .map(logDir => join(logDir, application))
      .filter(folder => existsSync(folder));
    for (const folder of folders) {
      for (const container of await readdir(folder)) {
        for (const name of ['stdout', 'stderr']) {
          await push(
            join(folder, container, name),
            `containers/${application}/${container}/${name}`
          );
        }
      }
    }
  }
}
