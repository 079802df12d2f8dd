import { executorContainer, masterContainer } from '../sizing/containers';
import { formatMemory } from '../sizing/memory';
import type { Pins, Remedy } from './rule';
import type { Settings } from './settings';

/** A new session with these changes. The driver and executors otherwise keep their size. */
export function replan({ conf }: Settings, changes: Pins): Remedy {
  const { cores, heap, overhead } = executorContainer(conf);
  return {
    restart: {
      driverMemory: formatMemory(masterContainer(conf, 'cluster').heap),
      executorCores: cores,
      executorMemory: formatMemory(heap),
      memoryOverhead: formatMemory(overhead),
      ...changes
    }
  };
}
