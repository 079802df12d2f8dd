import * as v from 'valibot';

import { NOTHING, type Resources } from '../core/sizing/cluster';
import type {
  Partition,
  YarnQueue,
  YarnState
} from '../core/sizing/yarn-state';

type Schema<T> = v.GenericSchema<unknown, T>;

/** Jersey leaves an empty list out, and in places writes a list of one as its item. */
export function list<T>(item: Schema<T>): Schema<T[]> {
  return v.pipe(
    v.optional(v.unknown(), []),
    v.transform(value => [value ?? []].flat()),
    v.array(item)
  );
}

const Resource = v.pipe(
  v.object({ memory: v.number(), vCores: v.number() }),
  v.transform(({ memory, vCores }): Resources => ({ memory, cores: vCores }))
);
const Amount = v.nullish(Resource, { memory: 0, vCores: 0 });
/** A limit of zero is one that YARN has not worked out yet. */
const Limit = v.pipe(
  Amount,
  v.transform(limit => (limit.memory > 0 ? limit : undefined))
);
const partitionName = v.nullish(v.string(), '');

const CapacityQueue: Schema<YarnQueue> = v.pipe(
  v.object({
    queueName: v.string(),
    state: v.optional(v.string(), 'RUNNING'),
    queues: v.nullish(v.object({ queue: list(v.lazy(() => CapacityQueue)) })),
    capacities: v.object({
      queueCapacitiesByPartition: list(
        v.object({
          partitionName,
          absoluteCapacity: v.number(),
          absoluteMaxCapacity: v.number(),
          maxAMLimitPercentage: v.optional(v.number()),
          effectiveMaxResource: Limit
        })
      )
    }),
    resources: v.optional(
      v.object({
        resourceUsagesByPartition: list(
          v.object({
            partitionName,
            used: Amount,
            amUsed: Amount,
            amLimit: Limit
          })
        )
      })
    ),
    maximumAllocation: Limit,
    defaultNodeLabelExpression: v.nullish(v.string(), ''),
    userLimit: v.optional(v.number(), 100),
    userLimitFactor: v.optional(v.number(), -1),
    users: v.nullish(
      v.object({
        user: list(
          v.object({
            username: v.string(),
            numActiveApplications: v.number(),
            resourcesUsed: Amount,
            AMResourceUsed: Amount
          })
        )
      })
    )
  }),
  v.transform((queue): YarnQueue => {
    const partitions = queue.capacities.queueCapacitiesByPartition.map(
      (part): [string, Partition] => {
        const usage = queue.resources?.resourceUsagesByPartition.find(
          usage => usage.partitionName === part.partitionName
        );
        return [
          part.partitionName,
          {
            guaranteed: part.absoluteCapacity / 100,
            maximum: part.absoluteMaxCapacity / 100,
            limit: part.effectiveMaxResource,
            used: usage?.used ?? NOTHING,
            masterUsed: usage?.amUsed ?? NOTHING,
            masterLimit: usage?.amLimit,
            masterShare: (part.maxAMLimitPercentage ?? 0) / 100
          }
        ];
      }
    );
    return {
      name: queue.queueName,
      children: queue.queues?.queue ?? [],
      isStopped: queue.state !== 'RUNNING',
      defaultLabel: queue.defaultNodeLabelExpression.replace(
        '<DEFAULT_PARTITION>',
        ''
      ),
      maxContainer: queue.maximumAllocation,
      partitions: new Map(partitions),
      userLimitFactor:
        queue.userLimitFactor > 0 ? queue.userLimitFactor : undefined,
      minUserShare: queue.userLimit / 100,
      users: (queue.users?.user ?? []).map(user => ({
        name: user.username,
        applications: user.numActiveApplications,
        used: user.resourcesUsed,
        masterUsed: user.AMResourceUsed
      }))
    };
  })
);

const FairQueue: Schema<YarnQueue> = v.pipe(
  v.object({
    queueName: v.string(),
    childQueues: v.nullish(v.object({ queue: list(v.lazy(() => FairQueue)) })),
    clusterResources: Resource,
    maxResources: Resource,
    usedResources: Amount,
    amMaxResources: Limit,
    amUsedResources: Amount,
    maxContainerAllocation: Limit,
    numActiveApps: v.optional(v.number(), 0)
  }),
  v.transform((queue): YarnQueue => {
    const { clusterResources: all, maxResources: limit } = queue;
    const partition: Partition = {
      guaranteed: 1,
      maximum: Math.min(limit.memory / all.memory, limit.cores / all.cores),
      limit,
      used: queue.usedResources,
      masterUsed: queue.amUsedResources,
      masterLimit: queue.amMaxResources
    };
    return {
      name: queue.queueName.split('.').at(-1)!,
      children: queue.childQueues?.queue ?? [],
      isStopped: false,
      defaultLabel: '',
      maxContainer: queue.maxContainerAllocation,
      partitions: new Map([['', partition]]),
      minUserShare: 1,
      users: Array.from({ length: queue.numActiveApps }, () => ({
        name: '',
        applications: 1,
        used: NOTHING,
        masterUsed: NOTHING
      }))
    };
  })
);

/** The reply to `ws/v1/cluster/scheduler`. */
export const Scheduler: Schema<Pick<YarnState, 'scheduler' | 'root'>> = v.pipe(
  v.object({
    scheduler: v.object({
      schedulerInfo: v.union([
        v.object({ rootQueue: FairQueue }),
        CapacityQueue
      ])
    })
  }),
  v.transform(({ scheduler: { schedulerInfo: info } }) =>
    'rootQueue' in info
      ? { scheduler: 'fair' as const, root: info.rootQueue }
      : { scheduler: 'capacity' as const, root: info }
  )
);
