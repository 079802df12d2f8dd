import { cpSync } from 'node:fs';
import { join } from 'node:path';

import { serviceFolder, type Cluster } from '../../sandbox/cluster';
import { SMALL_SESSION } from '../../sandbox/jupyter';
import { createLivy, type Livy } from '../../sandbox/livy';
import type { Properties } from '../../sandbox/node-files';
import { claimPort } from '../../sandbox/service';
import { RestApi, type Json } from './rest';

export class LivyApi extends RestApi {
  private readonly created: number[] = [];

  /** Asks for a small PySpark session, and returns its id at once. */
  async createSession(request: object = {}): Promise<number> {
    const body = { kind: 'pyspark', ...SMALL_SESSION, ...request };
    const { id } = await this.send('POST', '/sessions', body);
    this.created.push(id);
    return id;
  }

  /** Returns a new session once it is idle, or has failed. */
  async startSession(request: object = {}): Promise<Json> {
    return this.until(
      `/sessions/${await this.createSession(request)}`,
      ({ state, appId }) => state !== 'starting' && (appId || state !== 'idle')
    );
  }

  /** Returns the finished statement. */
  async run(session: number, code: string): Promise<Json> {
    const path = `/sessions/${session}/statements`;
    const { id } = await this.send('POST', path, { code });
    return this.until(`${path}/${id}`, ({ state }) =>
      ['available', 'cancelled'].includes(state)
    );
  }

  /** Deletes the sessions that this object created, if they are still there. */
  async cleanUp(): Promise<void> {
    await Promise.allSettled(
      this.created.splice(0).map(id => this.send('DELETE', `/sessions/${id}`))
    );
  }
}

export interface ExtraLivy extends Livy {
  api: LivyApi;
  stop(): Promise<void>;
}

/** Starts another Livy on the cluster's YARN, with a copy of the node's files. */
export async function startLivy(
  cluster: Cluster,
  conf: Properties = {}
): Promise<ExtraLivy> {
  const nodeRoot = serviceFolder('livy');
  for (const folder of ['emr', 'etc', 'mnt']) {
    cpSync(join(cluster.nodeRoot, folder), join(nodeRoot, folder), {
      recursive: true
    });
  }
  const livy = createLivy(cluster.java, nodeRoot, await claimPort(0), conf);
  await livy.service.start();
  const stop = (): Promise<void> => livy.service.stop();
  return { ...livy, api: new LivyApi(livy.url), stop };
}
