import { heldExecutors } from '../allocation';
import { replan } from '../replan';
import type { Rule } from '../rule';
import { count, describeSeconds } from '../wording';

/** How many idle timeouts pass before holding on is worth a word. */
const PATIENCE = 5;

export const idleExecutors: Rule = {
  id: 'idle-executors',
  severity: 'info',
  check(work) {
    const { settings, idleSeconds } = work;
    const timeout = settings.dynamic?.idleSeconds ?? 60;
    const alive = work.executors.filter(executor => !executor.removed).length;
    if (idleSeconds < PATIENCE * timeout) {
      return [];
    }
    const idle = (executors: number): string =>
      `The session has held ${count(executors, 'idle executor')} for ${describeSeconds(idleSeconds)}`;
    if (!settings.dynamic && alive > 1) {
      return [
        {
          message: `${idle(alive)}. With dynamic allocation, others can use them between your cells.`,
          remedy: replan(settings, { fixed: false, maxExecutors: settings.max })
        }
      ];
    }
    const held = heldExecutors(work, idleSeconds);
    if (!held || alive <= settings.min) {
      return [];
    }
    if (held.data === 'cached') {
      const code = 'spark.catalog.clearCache()';
      return [
        {
          message: `${idle(held.executors)}, to keep cached data. When you are done with it, run \`${code}\`, or \`unpersist()\` on an RDD.`,
          remedy: { code }
        }
      ];
    }
    return [
      {
        message: `${idle(held.executors)}, to keep shuffle files. With a timeout, Spark lets them go and recomputes what it needs.`,
        remedy: replan(settings, {
          'spark.dynamicAllocation.shuffleTracking.timeout': `${PATIENCE * timeout}s`
        })
      }
    ];
  }
};
