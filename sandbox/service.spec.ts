import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

import { answers, claimPort, HOST, Service } from './service';

const folder = mkdtempSync(join(tmpdir(), 'service-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** Serves from a grandchild that has its own session, like a YARN container. */
async function container() {
  const port = await claimPort(0);
  const serve = `process.on('SIGTERM', () => {});
    http.createServer((_, reply) => reply.end()).listen(${port}, '${HOST}')`;
  const launch = `child_process.spawn(process.execPath, ['-e', process.argv[1]], { detached: true })`;
  return {
    name: 'Example',
    command: [process.execPath, '-e', launch, serve],
    env: { PATH: process.env.PATH },
    folder,
    ports: [port],
    health: `http://${HOST}:${port}`
  };
}

async function untilGone(url) {
  while (await answers(url)) {
    await setTimeout(20);
  }
}

describe('Service', () => {
  jest.setTimeout(30_000);

  it('ends its descendants when stopped, and frees its port', async () => {
    const options = await container();
    const service = await new Service(options).start();
    await service.stop();
    expect(await answers(options.health)).toBe(false);
    await expect(claimPort(options.ports[0])).resolves.toBe(options.ports[0]);
  });

  it.each(['SIGINT', 'SIGKILL'])('ends when its owner gets %s', async name => {
    const options = await container();
    const script = `new (require('./service').Service)(${JSON.stringify(options)}).start().then(() => console.log('up'))`;
    const owner = spawn(process.execPath, ['--import=tsx', '-e', script], {
      cwd: __dirname,
      detached: true
    });
    await once(owner.stdout, 'data');
    expect(await answers(options.health)).toBe(true);
    // To the whole group, as a terminal sends Ctrl-C.
    process.kill(-owner.pid, name);
    await untilGone(options.health);
  });

  it('names the log of a failed start', async () => {
    const options = { ...(await container()), command: ['false'] };
    await expect(new Service(options).start()).rejects.toThrow(
      `Example did not start. See ${join(folder, 'Example.log')}`
    );
  });

  it('refuses a busy port', async () => {
    const options = await container();
    const [port] = options.ports;
    const other = createServer().listen(port, HOST);
    await once(other, 'listening');
    await expect(new Service(options).start()).rejects.toThrow(
      `Port ${port} is busy, and Example needs it.`
    );
    other.close();
  });
});
