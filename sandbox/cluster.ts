import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';

import { startAws, stepsFolder, type AwsOptions } from './aws';
import type { Emr } from './emr';
import { s3Settings } from './emr/mirror';
import { installJavaTools, type JavaTools } from './java';
import { createLivy } from './livy';
import { writeClusterInfo } from './node-files';
import { STATE, writeFiles } from './paths';
import { answers, claimPort, HOST, type Service } from './service';
import { sparkEnvironment, writeSparkConf } from './spark';
import {
  containerLogDir,
  NODE_HOSTS,
  nodeManager,
  resourceManager,
  writeHadoopConf,
  YARN_URL
} from './yarn';

const FOLDER = join(STATE, 'cluster');
const STATE_FILE = 'cluster.json';
const LIVY_PORT = 8998;

/** Where a running cluster is. Any process can read this from its state file. */
export interface Cluster {
  livyUrl: string;
  yarnUrl: string;
  /** The folder that stands for `/` on the primary node. */
  nodeRoot: string;
  emr: Omit<Emr, 'stop'>;
  /** What another stand-in for EMR needs to run its steps on this YARN. */
  steps: Omit<AwsOptions, 'folder'>;
  java: JavaTools;
  /** POST `/<service>/<start|stop|restart>` here. */
  controlUrl: string;
}

export interface ClusterHandle {
  cluster: Cluster;
  /** Stops the cluster, unless another process started it. */
  release(): Promise<void>;
}

async function runningCluster(): Promise<Cluster | undefined> {
  const file = join(FOLDER, STATE_FILE);
  if (!existsSync(file)) {
    return undefined;
  }
  const cluster: Cluster = JSON.parse(readFileSync(file, 'utf8'));
  return (await answers(cluster.controlUrl, FOLDER)) ? cluster : undefined;
}

/** A new folder for a further service. It lasts until the next cluster starts. */
export function serviceFolder(name: string): string {
  return mkdtempSync(join(FOLDER, `${name}-`));
}

/** Joins the cluster that is running, or else starts one. */
export async function useCluster(): Promise<ClusterHandle> {
  const cluster = await runningCluster();
  return cluster ? { cluster, release: async () => {} } : startCluster();
}

async function startCluster(): Promise<ClusterHandle> {
  await claimPort(LIVY_PORT, 'Livy');
  const java = installJavaTools();
  const nodeRoot = join(FOLDER, 'primary');
  rmSync(FOLDER, { recursive: true, force: true });
  writeHadoopConf(nodeRoot);
  writeSparkConf(java, nodeRoot, s3Settings(stepsFolder(FOLDER)));

  const livy = createLivy(java, nodeRoot, LIVY_PORT);
  const manager = resourceManager(java, nodeRoot, FOLDER);
  const nodes = Object.fromEntries(
    NODE_HOSTS.map(host => [host, nodeManager(java, nodeRoot, FOLDER, host)])
  );
  const services = { Livy: livy.service, ResourceManager: manager, ...nodes };
  const steps = {
    env: sparkEnvironment(java, nodeRoot),
    containerLogDirs: NODE_HOSTS.map(host => containerLogDir(FOLDER, host))
  };

  console.error('Starting YARN, Livy, and the stand-in for EMR and S3…');
  const [emr] = await Promise.all([
    startAws({ ...steps, folder: FOLDER }),
    ...Object.entries(services).map(async ([name, service]) => {
      await service.start();
      console.error(`  ${name} is up.`);
    })
  ]);
  writeClusterInfo(nodeRoot, emr);

  const control = await serveControl(services);
  const cluster: Cluster = {
    livyUrl: livy.url,
    yarnUrl: YARN_URL,
    nodeRoot,
    emr,
    steps,
    java,
    controlUrl: `http://${HOST}:${(control.address() as AddressInfo).port}`
  };
  writeFiles(FOLDER, { [STATE_FILE]: cluster });

  const release = async (): Promise<void> => {
    control.close().closeAllConnections();
    await Promise.all([emr.stop(), livy.service.stop()]);
    // A NodeManager hangs if its ResourceManager is gone when it signs off.
    await Promise.all(Object.values(nodes).map(node => node.stop()));
    await manager.stop();
  };
  return { cluster, release };
}

/** Lets tests, which run in other processes, stop and start a service. */
async function serveControl(
  services: Record<string, Service>
): Promise<Server> {
  const server = createServer(async (request, response) => {
    const [, name, action] = `${request.url}`.split('/');
    try {
      if (request.method === 'POST') {
        await services[name][action as 'start' | 'stop' | 'restart']();
      }
      response.end(JSON.stringify({ folder: FOLDER }));
    } catch (error) {
      response.writeHead(500).end(String(error));
    }
  });
  await once(server.listen(0, HOST), 'listening');
  return server;
}
