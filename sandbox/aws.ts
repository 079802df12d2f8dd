import { join } from 'node:path';

import { startEmr, type Emr } from './emr';
import { PYTHON_BIN } from './paths';
import { claimPort, HOST, ISOLATED_ENV, Service } from './service';
import { NODE, NODE_HOSTS } from './yarn';

export interface AwsOptions {
  folder: string;
  /** The environment of a step. */
  env: Record<string, string>;
  containerLogDirs: string[];
}

/** Dummy keys, and no way to the user's own account or to instance metadata. */
export function awsEnvironment(url: string): Record<string, string> {
  return {
    AWS_ENDPOINT_URL: url,
    AWS_ACCESS_KEY_ID: 'sandbox',
    AWS_SECRET_ACCESS_KEY: 'sandbox',
    AWS_DEFAULT_REGION: 'us-east-1',
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_CONFIG_FILE: '/dev/null',
    AWS_SHARED_CREDENTIALS_FILE: '/dev/null'
  };
}

export function stepsFolder(folder: string): string {
  return join(folder, 'steps');
}

/** Starts moto, and the front that runs EMR steps, on free ports. */
export async function startAws(options: AwsOptions): Promise<Emr> {
  const { folder, env, containerLogDirs } = options;
  const port = await claimPort(0);
  const motoUrl = `http://${HOST}:${port}`;
  const moto = await new Service({
    name: 'moto',
    command: [join(PYTHON_BIN, 'moto_server'), '-H', HOST, '-p', `${port}`],
    env: { ...ISOLATED_ENV, ...awsEnvironment(motoUrl) },
    folder,
    ports: [port],
    health: `${motoUrl}/moto-api/`
  }).start();
  const emr = await startEmr({
    port: 0,
    motoUrl,
    workDir: stepsFolder(folder),
    env: { ...ISOLATED_ENV, ...awsEnvironment(motoUrl), ...env },
    containerLogDirs,
    workers: { type: NODE.type, count: NODE_HOSTS.length }
  });
  return { ...emr, stop: () => emr.stop().then(() => moto.stop()) };
}
