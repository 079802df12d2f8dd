import { executorContainer, MIN_HEAP } from '../../sizing/containers';
import { describeMemory, formatMemory } from '../../sizing/memory';
import { findReason, lostTo } from '../losses';
import { replan } from '../replan';
import type { Rule } from '../rule';

/** As YarnAllocator words it, with "physical" from Spark 3.0. */
const YARN_KILL = /exceeding (physical )?memory limits/;
const LEAST_RAISE_MIB = 1024;

export const overheadExceeded: Rule = {
  id: 'overhead-exceeded',
  severity: 'error',
  check(work) {
    if (!findReason(work, YARN_KILL)) {
      return [];
    }
    const { heap, overhead, memory } = executorContainer(work.settings.conf);
    // YARN kills at the limit, so the real need is never measured.
    const raise = Math.max(overhead, LEAST_RAISE_MIB);
    const limit = work.cluster?.maxContainer.memory ?? Infinity;
    const fromHeap = Math.max(0, memory + raise - limit);
    return [
      {
        message: `YARN killed ${lostTo(work, YARN_KILL)} for outgrowing a container of ${describeMemory(memory)}. The memory outside the heap, where Python runs, was too small: raise the overhead from ${describeMemory(overhead)} to ${describeMemory(overhead + raise)}.`,
        remedy: replan(work.settings, {
          executorMemory: formatMemory(Math.max(MIN_HEAP, heap - fromHeap)),
          memoryOverhead: formatMemory(overhead + raise)
        })
      }
    ];
  }
};
