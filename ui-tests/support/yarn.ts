import type { Cluster } from '../../sandbox/cluster';
import type { Properties } from '../../sandbox/node-files';
import {
  NODE,
  NODE_HOSTS,
  refreshQueues,
  writeScheduler
} from '../../sandbox/yarn';
import { RestApi, type Json } from './rest';

/** Paths are under /ws/v1/cluster. Nodes are numbered 0 to 2. */
export class YarnApi extends RestApi {
  private readonly resized = new Set<number>();
  private readonly stopped = new Set<number>();
  private scheduler: Properties = {};

  constructor(private readonly cluster: Cluster) {
    super(`${cluster.yarnUrl}/ws/v1/cluster`);
  }

  async app(id: string): Promise<Json> {
    return (await this.get(`/apps/${id}`)).app;
  }

  async resizeNode(
    node: number,
    { memory, vCores }: { memory: number; vCores: number }
  ): Promise<void> {
    this.resized.add(node);
    const path = `/nodes/${NODE_HOSTS[node]}:8041`;
    const body = { resource: { memory, vCores }, overCommitTimeout: -1 };
    await this.send('POST', `${path}/resource`, body);
    // Until the node itself has heard, a ResourceManager's restart would undo this.
    await new RestApi(`http://${NODE_HOSTS[node]}:8042/ws/v1/node`).until(
      '/info',
      ({ nodeInfo }) =>
        nodeInfo.totalPmemAllocatedContainersMB === memory &&
        nodeInfo.totalVCoresAllocatedContainers === vCores
    );
  }

  /** Shuts a NodeManager down, and its containers with it. */
  async stopNode(node: number): Promise<void> {
    this.stopped.add(node);
    await this.control(NODE_HOSTS[node], 'stop');
  }

  async startNode(node: number): Promise<void> {
    await this.control(NODE_HOSTS[node], 'start');
    this.stopped.delete(node);
  }

  /**
   * Sets capacity-scheduler.xml to the defaults plus `changes`, whose keys
   * leave out `yarn.scheduler.capacity.`. A refresh can neither change the
   * calculator nor remove a queue: these restart the ResourceManager, which
   * ends every application.
   */
  async setScheduler(changes: Properties): Promise<void> {
    const { java, nodeRoot } = this.cluster;
    const needsRestart = Object.keys({ ...this.scheduler, ...changes }).some(
      key =>
        this.scheduler[key] !== changes[key] &&
        (key === 'resource-calculator' ||
          (key.endsWith('.queues') && key in this.scheduler))
    );
    this.scheduler = changes;
    writeScheduler(nodeRoot, changes);
    if (needsRestart) {
      await this.control('ResourceManager', 'restart');
      const nodes = NODE_HOSTS.length - this.stopped.size;
      await this.until(
        '/metrics',
        reply => reply.clusterMetrics.activeNodes === nodes
      );
    } else {
      refreshQueues(java, nodeRoot);
    }
  }

  /** Undoes every change that was made through this object. */
  async restore(): Promise<void> {
    for (const node of this.stopped) {
      await this.startNode(node);
    }
    for (const node of this.resized) {
      await this.resizeNode(node, NODE);
    }
    this.resized.clear();
    if (Object.keys(this.scheduler).length > 0) {
      await this.setScheduler({});
    }
  }

  private async control(service: string, action: string): Promise<void> {
    await new RestApi(this.cluster.controlUrl).send(
      'POST',
      `/${service}/${action}`
    );
  }
}
