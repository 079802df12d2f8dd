import type { KernelSettings } from '../configure/request';
import type { Review } from './review';
import type { Run } from './run';
import { sourceMapOf } from './traceback';

/** The record of a review that is about to be sent. */
export function newRun(
  { names, step, conversion, notebook }: Review,
  where: Pick<Run, 'via' | 'target' | 'logUri' | 'sentAt'>
): Run {
  return {
    ...where,
    tag: names.tag,
    name: names.step,
    scriptUri: step.scriptUri,
    state: 'sending',
    map: sourceMapOf(names.script, conversion.lineMap, notebook.cells)
  };
}

/** The body of Livy's POST /batches. It runs as the kernel's user, never as one that the notebook names. */
export function batchRequest(
  { step, launch }: Review,
  kernel: KernelSettings = {}
): object {
  return {
    file: step.scriptUri,
    name: step.name,
    conf: launch.conf,
    proxyUser: kernel.settings?.proxyUser ?? kernel.defaults?.proxyUser
  };
}
