import fc from 'fast-check';

import type { DeployMode } from '../../src/core/sizing/cluster';
import { PRESETS, type Preset } from '../../src/core/sizing/request';

/** One cluster for the sandbox's three nodes to play. */
export interface Scenario {
  /** An instance type for each node. */
  types: string[];
  isDominant: boolean;
  /** Queue `default`, in percent of the cluster. Undefined when it is the only queue. */
  queue?: { capacity: number; maximum: number };
  userLimitFactor: number;
  /** Another user's container. */
  neighbour?: { memory: number; vCores: number; sharesQueue: boolean };
  deployMode: DeployMode;
  preset: Preset;
  driverMemory?: number;
}

const half = <T>(value: fc.Arbitrary<T>): fc.Arbitrary<T | undefined> =>
  fc.oneof(value, fc.constant(undefined));

const type = fc.constantFrom(
  'm5.xlarge',
  'm6g.xlarge',
  'r5.xlarge',
  'c5.2xlarge',
  'm5.2xlarge',
  'c5.4xlarge',
  'm5.4xlarge'
);

const scenario: fc.Arbitrary<Scenario> = fc.record({
  types: fc.array(type, { minLength: 3, maxLength: 3 }),
  isDominant: fc.boolean(),
  queue: half(
    fc.record({
      capacity: fc.constantFrom(45, 50, 60),
      maximum: fc.constantFrom(60, 75, 100)
    })
  ),
  userLimitFactor: fc.constantFrom(0.8, 1, 1, 4),
  neighbour: half(
    fc.record({
      memory: fc.integer({ min: 1000, max: 7000 }),
      vCores: fc.integer({ min: 1, max: 3 }),
      sharesQueue: fc.boolean()
    })
  ),
  deployMode: fc.constantFrom('client', 'cluster'),
  preset: fc.constantFrom(...PRESETS),
  driverMemory: fc.constantFrom(undefined, undefined, 3000, 6000)
});

/** Changing the calculator, or taking a queue away, restarts the ResourceManager. */
export function restarts({ isDominant, queue }: Scenario): number {
  return (isDominant ? 2 : 0) + (queue ? 1 : 0);
}

export const SCENARIOS = fc
  .sample(scenario, { seed: 2027, numRuns: 32, unbiased: true })
  .sort((a, b) => restarts(a) - restarts(b));

export function schedulerOf({
  isDominant,
  queue,
  userLimitFactor
}: Scenario): Record<string, string | number> {
  return {
    'root.default.user-limit-factor': userLimitFactor,
    ...(isDominant && {
      'resource-calculator':
        'org.apache.hadoop.yarn.util.resource.DominantResourceCalculator'
    }),
    ...(queue && {
      'root.queues': 'default,other',
      'root.default.capacity': queue.capacity,
      'root.default.maximum-capacity': queue.maximum,
      'root.other.capacity': 100 - queue.capacity
    })
  };
}

export function describe(scenario: Scenario): string {
  const { types, isDominant, queue, userLimitFactor, neighbour } = scenario;
  return [
    types.join(' '),
    scenario.deployMode,
    isDominant && 'dominant',
    queue && `queue ${queue.capacity}-${queue.maximum}%`,
    userLimitFactor !== 1 && `user x${userLimitFactor}`,
    neighbour && 'neighbour'
  ]
    .filter(Boolean)
    .join(', ');
}
