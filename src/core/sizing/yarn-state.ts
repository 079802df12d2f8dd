import type { Resources } from './cluster';

/** What a ResourceManager reports, in one shape for both of its schedulers. */
export interface YarnState {
  nodes: readonly YarnNode[];
  root: YarnQueue;
  scheduler: 'capacity' | 'fair';
  /** The scheduler's settings from yarn-site.xml, where they could be read. */
  conf: Readonly<Record<string, string | undefined>>;
  /** Labels whose idle nodes take no unlabelled container. */
  exclusiveLabels: readonly string[];
  /** Whom Livy's other running sessions run as. */
  livyUser?: string;
  session?: YarnSession;
}

export interface YarnNode {
  id: string;
  /** Empty for the default partition. */
  label: string;
  size: Resources;
  used: Resources;
}

/** The application of the notebook's session. */
export interface YarnSession {
  user: string;
  queue: string;
  /** Allocated and reserved, as its queue counts it. */
  held: Resources;
  master: Resources;
  containers: readonly { node: string; size: Resources }[];
}

export interface YarnQueue {
  name: string;
  children: readonly YarnQueue[];
  isStopped: boolean;
  defaultLabel: string;
  maxContainer?: Resources;
  /** By node label. */
  partitions: ReadonlyMap<string, Partition>;
  /** `user-limit-factor`; undefined for no limit. */
  userLimitFactor?: number;
  /** `minimum-user-limit-percent`, as a fraction. */
  minUserShare: number;
  /** The Fair scheduler names none, so there each application is a user. */
  users: readonly QueueUser[];
}

/** A queue's part of the nodes with one label. */
export interface Partition {
  /** Fractions of those nodes. */
  guaranteed: number;
  maximum: number;
  /** The maximum in absolute terms, where YARN states it. */
  limit?: Resources;
  used: Resources;
  masterUsed: Resources;
  masterLimit?: Resources;
  /** `maximum-am-resource-percent`, as a fraction. */
  masterShare?: number;
}

export interface QueueUser {
  name: string;
  applications: number;
  used: Resources;
  masterUsed: Resources;
}
