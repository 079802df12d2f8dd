import { executorContainer } from '../../sizing/containers';
import { describeMemory, formatMemory } from '../../sizing/memory';
import { findReason, lostTo } from '../losses';
import { replan } from '../replan';
import type { Rule } from '../rule';
import { count } from '../wording';

/** 52 is SparkExitCode.OOM; 143 and 137 come of the `kill` that Spark sets for OnOutOfMemoryError. */
const OUT_OF_HEAP =
  /OutOfMemoryError: (Java heap|GC overhead)|SparkOutOfMemoryError|Exit status: (52|137|143)\b/;

export const heapExhausted: Rule = {
  id: 'heap-exhausted',
  severity: 'error',
  check(work) {
    const reason = findReason(work, OUT_OF_HEAP);
    if (!reason) {
      return [];
    }
    const { heap, memory, cores } = executorContainer(work.settings.conf);
    const lost = lostTo(work, OUT_OF_HEAP);
    const evidence = reason[2]
      ? `${lost} exited with status ${reason[2]}, the usual sign of a full heap (${describeMemory(heap)})`
      : `${lost} ran out of heap (${describeMemory(heap)})`;
    const fits =
      memory + heap <= (work.cluster?.maxContainer.memory ?? Infinity);
    if (!fits && cores === 1) {
      return [
        {
          message: `${evidence}, and no container is twice as large. Give each task less data, with more partitions.`
        }
      ];
    }
    const pins = fits
      ? { heap: 2 * heap, cores }
      : { heap, cores: Math.floor(cores / 2) };
    return [
      {
        message: `${evidence}. Give each task twice the memory: a heap of ${describeMemory(pins.heap)} for executors of ${count(pins.cores, 'core')}.`,
        remedy: replan(work.settings, {
          executorCores: pins.cores,
          executorMemory: formatMemory(pins.heap)
        })
      }
    ];
  }
};
