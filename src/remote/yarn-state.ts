import * as v from 'valibot';

import type { Application } from '../core/session/types';
import { NOTHING, total } from '../core/sizing/cluster';
import { YARN_KEYS } from '../core/sizing/yarn-cluster';
import type {
  YarnNode,
  YarnSession,
  YarnState
} from '../core/sizing/yarn-state';
import { RemoteError } from './remote-error';
import type { Yarn } from './yarn';
import { list, Scheduler } from './yarn-queues';

type Requester = Pick<Yarn, 'request' | 'applications'>;

const API = 'ws/v1/cluster';
/** Some of YARN's replies quote their numbers. */
const number = v.pipe(v.union([v.number(), v.string()]), v.toNumber());

const Nodes = v.object({
  nodes: v.nullable(
    v.object({
      node: list(
        v.object({
          id: v.string(),
          nodeLabels: list(v.string()),
          usedMemoryMB: v.number(),
          availMemoryMB: v.number(),
          usedVirtualCores: v.number(),
          availableVirtualCores: v.number()
        })
      )
    })
  )
});
const Labels = v.nullable(
  v.object({
    nodeLabelInfo: list(
      v.object({ name: v.string(), exclusivity: v.unknown() })
    )
  })
);
const Reserved = v.object({
  app: v.object({
    reservedMB: v.optional(v.number(), 0),
    reservedVCores: v.optional(v.number(), 0)
  })
});
const Containers = v.nullable(
  v.object({
    container: list(
      v.object({
        containerId: v.string(),
        assignedNodeId: v.string(),
        allocatedMB: number,
        allocatedVCores: number
      })
    )
  })
);
const Property = v.object({ property: v.object({ value: v.string() }) });

/** Undefined where YARN answers that it lacks something or will not tell. */
function unlessRefused(error: unknown): undefined {
  if (
    error instanceof RemoteError &&
    [401, 403, 404].includes(error.status ?? 0)
  ) {
    return undefined;
  }
  throw error;
}

export async function readYarnConf(
  yarn: Requester
): Promise<YarnState['conf']> {
  const entries = Object.values(YARN_KEYS).map(async key => {
    const reply = await yarn
      .request(`conf?name=${key}`, Property)
      .catch(unlessRefused);
    return reply ? [[key, reply.property.value]] : [];
  });
  return Object.fromEntries((await Promise.all(entries)).flat());
}

async function readNodes(yarn: Requester): Promise<YarnNode[]> {
  const { nodes } = await yarn.request(`${API}/nodes?states=RUNNING`, Nodes);
  return (nodes?.node ?? [])
    .map(node => ({
      id: node.id,
      label: node.nodeLabels[0] ?? '',
      size: {
        memory: node.usedMemoryMB + node.availMemoryMB,
        cores: node.usedVirtualCores + node.availableVirtualCores
      },
      used: { memory: node.usedMemoryMB, cores: node.usedVirtualCores }
    }))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
}

async function readExclusiveLabels(yarn: Requester): Promise<string[]> {
  const reply = await yarn.request(`${API}/get-node-labels`, Labels);
  return (reply?.nodeLabelInfo ?? [])
    .filter(label => String(label.exclusivity) !== 'false')
    .map(label => label.name);
}

async function readSession(
  yarn: Requester,
  { id, user, queue }: Application
): Promise<YarnSession | undefined> {
  // Livy allows an interactive session one attempt.
  const attempt = `${id.replace('application', 'appattempt')}_000001`;
  const [reply, details] = await Promise.all([
    yarn.request(
      `${API}/apps/${id}/appattempts/${attempt}/containers`,
      Containers
    ),
    yarn.request(`${API}/apps/${id}`, Reserved)
  ]);
  // The AM's id is the lowest, but not always 1: a reservation uses an id up.
  const containers = (reply?.container ?? [])
    .sort((a, b) => (a.containerId < b.containerId ? -1 : 1))
    .map(container => ({
      node: container.assignedNodeId,
      size: { memory: container.allocatedMB, cores: container.allocatedVCores }
    }));
  const { reservedMB: memory, reservedVCores: cores } = details.app;
  return {
    user,
    queue,
    held: total([{ memory, cores }, ...containers.map(({ size }) => size)]),
    master: containers[0]?.size ?? NOTHING,
    containers
  };
}

/** The nodes, the queues, and where the application `appId` has its containers. */
export async function readYarnState(
  yarn: Requester,
  conf: YarnState['conf'],
  appId?: string | null
): Promise<YarnState> {
  const [nodes, scheduler, apps] = await Promise.all([
    readNodes(yarn),
    yarn.request(`${API}/scheduler`, Scheduler),
    yarn.applications({ states: 'ACCEPTED,RUNNING' })
  ]);
  const app = apps.find(({ id }) => id === appId);
  const [exclusiveLabels, session] = await Promise.all([
    nodes.some(node => node.label) ? readExclusiveLabels(yarn) : [],
    // Where its containers cannot be listed, the session counts as someone else's.
    app && readSession(yarn, app).catch(unlessRefused)
  ]);
  const livyUser = apps.find(app =>
    app.applicationTags.includes('livy-session')
  )?.user;
  return { ...scheduler, nodes, conf, exclusiveLabels, livyUser, session };
}
