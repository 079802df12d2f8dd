import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdirSync, openSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

import { InputError } from '../src/core/input-error';

export const HOST = '127.0.0.1';
const START_LIMIT_MS = 180_000;
const RELEASE_LIMIT_MS = 20_000;

/** Our environment without whatever could point a service at a real cluster. */
export const ISOLATED_ENV = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(AWS|HADOOP|YARN|SPARK|PYSPARK)_/.test(name)
  )
);

export interface ServiceOptions {
  name: string;
  command: string[];
  env: NodeJS.ProcessEnv;
  /** Its working folder, which gets its log. */
  folder: string;
  host?: string;
  ports: number[];
  /** A URL that succeeds once the service is ready. */
  health: string;
  /** Text that its reply must also contain. */
  healthyText?: string;
}

/** A server process. It cannot outlive this one: see supervisor.mjs. */
export class Service {
  private supervisor?: ChildProcess;

  constructor(private readonly options: ServiceOptions) {}

  async start(): Promise<this> {
    if (this.isAlive) {
      return this;
    }
    const { name, command, env, folder, host, ports, health } = this.options;
    for (const port of ports) {
      await claimPort(port, name, host);
    }
    mkdirSync(folder, { recursive: true });
    const logPath = join(folder, `${name}.log`);
    const log = openSync(logPath, 'a');
    this.supervisor = spawn(
      process.execPath,
      [join(__dirname, 'supervisor.mjs'), ...command],
      // Detached, so that Ctrl-C reaches only us and we can stop in order.
      { cwd: folder, env, detached: true, stdio: ['pipe', log, log] }
    );
    closeSync(log);

    const deadline = Date.now() + START_LIMIT_MS;
    while (!(await answers(health, this.options.healthyText))) {
      if (!this.isAlive || Date.now() > deadline) {
        await this.stop();
        throw new InputError(`${name} did not start. See ${logPath}`);
      }
      await setTimeout(200);
    }
    return this;
  }

  async stop(): Promise<void> {
    if (this.supervisor && this.isAlive) {
      this.supervisor.stdin?.end();
      await once(this.supervisor, 'exit');
      await this.untilPortsAreFree();
    }
  }

  async restart(): Promise<void> {
    await this.stop();
    await this.start();
  }

  /** A killed process keeps its sockets until the system has torn it down. */
  private async untilPortsAreFree(): Promise<void> {
    const { name, ports, host } = this.options;
    const deadline = Date.now() + RELEASE_LIMIT_MS;
    for (const port of ports) {
      while (!(await claimPort(port, name, host).catch(() => 0))) {
        if (Date.now() > deadline) {
          throw new Error(`${name} has stopped, but port ${port} is busy.`);
        }
        await setTimeout(20);
      }
    }
  }

  private get isAlive(): boolean {
    return (
      this.supervisor?.exitCode === null && this.supervisor.signalCode === null
    );
  }
}

export function answers(url: string, text = ''): Promise<boolean> {
  return fetch(url, { signal: AbortSignal.timeout(10_000) })
    .then(async reply => (await reply.text()).includes(text) && reply.ok)
    .catch(() => false);
}

/** Returns the port if it is free. Port 0 finds a free one. */
export async function claimPort(
  port: number,
  name = 'the sandbox',
  host = HOST
): Promise<number> {
  const server = createServer().listen(port, host);
  await once(server, 'listening').catch(error => {
    throw new InputError(
      error.code === 'EADDRNOTAVAIL'
        ? `This machine lacks the address ${host}. On macOS, run: sudo ifconfig lo0 alias ${host}`
        : `Port ${port} is busy, and ${name} needs it. Stop the program that \`lsof -i :${port}\` shows.`
    );
  });
  const address = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return address.port;
}
