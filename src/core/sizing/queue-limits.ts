import { InputError } from '../input-error';
import {
  least,
  minus,
  NOTHING,
  plus,
  type Queue,
  type Resources,
  total
} from './cluster';
import type {
  QueueUser,
  YarnQueue,
  YarnSession,
  YarnState
} from './yarn-state';

/** Who asks for room, and where. */
export interface Applicant {
  user: string;
  masterLabel: string;
  executorLabel: string;
  /** The session that the new one ends, whose holdings count as free. */
  replaces?: YarnSession & { lineage: readonly YarnQueue[] };
}

export function leavesOf(queue: YarnQueue): YarnQueue[] {
  return queue.children.length ? queue.children.flatMap(leavesOf) : [queue];
}

/** The leaf queue with this name or path, and then its ancestors; empty if there is none. */
export function findQueue(
  queue: YarnQueue,
  name: string,
  above = ''
): YarnQueue[] {
  const path = `${above}.${queue.name}`;
  if (!queue.children.length) {
    return path.endsWith(`.${name}`) ? [queue] : [];
  }
  const below = queue.children
    .map(child => findQueue(child, name, path))
    .find(found => found.length);
  return below ? [...below, queue] : [];
}

/** The queue that an application submitted to `name` lands in, and then its ancestors. */
export function lineageOf(yarn: YarnState, name: string): YarnQueue[] {
  const lineage = findQueue(yarn.root, name);
  if (lineage[0]?.isStopped) {
    throw new InputError(
      `YARN's queue ${name} is stopped. Name another as "queue" in the %%configure cell.`
    );
  }
  if (lineage.length || yarn.scheduler === 'fair') {
    // The Fair scheduler makes a queue that it lacks.
    return lineage.length ? lineage : [yarn.root];
  }
  const names = leavesOf(yarn.root).map(leaf => leaf.name);
  throw new InputError(
    `YARN has no queue ${name}. Name one as "queue" in the %%configure cell: ${names.slice(0, 20).join(', ')}.`
  );
}

/** The limits of a queue and its ancestors, less what others hold under them. */
export function queueLimits(
  yarn: YarnState,
  lineage: readonly YarnQueue[],
  applicant: Applicant
): Omit<Queue, 'name'> {
  const [leaf] = lineage;
  const size = partitionSize(yarn, applicant.executorLabel);
  const caps = lineage.flatMap(queue => {
    const part = queue.partitions.get(applicant.executorLabel);
    if (!part || part.maximum >= 1 || size.memory === 0) {
      return [];
    }
    const limit = part.limit ?? scaled(size, part.maximum, Math.floor);
    const freed = replacedIn(queue, applicant)?.held;
    return [{ limit, room: left(limit, part.used, freed) }];
  });

  // UsersManager.computeUserLimit
  const { own, freed, share } = userIn(leaf, applicant);
  const { guaranteed = 1, maximum = 1 } =
    leaf.partitions.get(applicant.executorLabel) ?? {};
  const userLimit = (part: number): Resources | undefined =>
    guaranteed * part < maximum && size.memory > 0
      ? scaled(size, guaranteed * part, Math.floor)
      : undefined;
  const factor = leaf.userLimitFactor ?? Infinity;
  const alone = userLimit(factor);
  const amongRivals = share < 1 ? userLimit(Math.min(share, factor)) : alone;

  return {
    otherUsers: otherUsers(yarn, leaf, applicant),
    capacity:
      alone || caps.length
        ? least([alone, ...caps.map(cap => cap.limit)])
        : undefined,
    room: caps.length ? least(caps.map(cap => cap.room)) : undefined,
    userRoom: amongRivals && left(amongRivals, own?.used, freed?.held),
    ...masterLimits(yarn, leaf, applicant)
  };
}

/** LeafQueue.activateApplications; FSLeafQueue.canRunAppAM. */
function masterLimits(
  yarn: YarnState,
  leaf: YarnQueue,
  applicant: Applicant
): Pick<Queue, 'masterQuota' | 'masterRoom'> {
  const part = leaf.partitions.get(applicant.masterLabel);
  const replaced = replacedIn(leaf, applicant)?.master ?? NOTHING;
  if (!part?.masterLimit) {
    return {};
  }
  const { own, freed, share } = userIn(leaf, applicant);
  const { masterShare } = part;
  const { userLimitFactor } = leaf;
  const userLimit =
    masterShare && userLimitFactor
      ? scaled(
          partitionSize(yarn, applicant.masterLabel),
          part.guaranteed * masterShare * share * userLimitFactor,
          Math.ceil
        )
      : undefined;
  const masterQuota = least([
    left(part.masterLimit, part.masterUsed, replaced),
    userLimit && left(userLimit, own?.masterUsed, freed?.master)
  ]);
  const isWaived =
    yarn.scheduler === 'capacity' && part.masterUsed.memory <= replaced.memory;
  return { masterQuota, masterRoom: isWaived ? undefined : masterQuota };
}

/** Without impersonation everyone runs as Livy's user, so each of its applications is a person. */
function otherUsers(
  { livyUser }: YarnState,
  leaf: YarnQueue,
  applicant: Applicant
): number {
  const count = leaf.users.reduce(
    (count, { name, applications }) =>
      count + ([applicant.user, livyUser].includes(name) ? applications : 1),
    replacedIn(leaf, applicant) ? -1 : 0
  );
  return Math.max(0, count);
}

/** The applicant among a queue's users. The others count as active, since they may be at any moment. */
function userIn(
  leaf: YarnQueue,
  applicant: Applicant
): { own?: QueueUser; freed?: YarnSession; share: number } {
  const own = leaf.users.find(({ name }) => name === applicant.user);
  const replaced = replacedIn(leaf, applicant);
  return {
    own,
    freed: replaced?.user === applicant.user ? replaced : undefined,
    share: Math.max(leaf.minUserShare, 1 / (leaf.users.length + (own ? 0 : 1)))
  };
}

function replacedIn(
  queue: YarnQueue,
  { replaces }: Applicant
): YarnSession | undefined {
  return replaces?.lineage.includes(queue) ? replaces : undefined;
}

function partitionSize({ nodes }: YarnState, label: string): Resources {
  return total(nodes.filter(n => n.label === label).map(node => node.size));
}

function left(limit: Resources, used = NOTHING, freed = NOTHING): Resources {
  return least([limit, plus(minus(limit, used), freed)]);
}

function scaled(
  { memory, cores }: Resources,
  part: number,
  round: (value: number) => number
): Resources {
  return { memory: round(memory * part), cores: round(cores * part) };
}
