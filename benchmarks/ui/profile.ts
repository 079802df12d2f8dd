import type { CDPSession, Page } from '@playwright/test';

export const OUR_SCRIPTS = '/jupyterlab-emr-spark/static/';

export interface Timing {
  /** From the action to its result on the page. */
  ms: number;
  /** The most time spent under our code in one task of the page. */
  ourTaskMs: number;
}

export async function profiler(page: Page): Promise<CDPSession> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Profiler.enable');
  return devtools;
}

export async function timed(
  devtools: CDPSession,
  action: () => Promise<unknown>
): Promise<Timing> {
  await devtools.send('Profiler.start');
  const start = performance.now();
  await action();
  const ms = Math.round(performance.now() - start);
  const { profile } = await devtools.send('Profiler.stop');

  const ours = new Set<number>();
  const between = new Set<number>();
  // Parents come first, so what our code calls is counted as ours.
  for (const { id, callFrame, children = [] } of profile.nodes) {
    if (ours.has(id) || callFrame.url.includes(OUR_SCRIPTS)) {
      [id, ...children].forEach(node => ours.add(node));
    } else if (['(idle)', '(program)'].includes(callFrame.functionName)) {
      between.add(id);
    }
  }
  let task = 0;
  let longest = 0;
  profile.samples!.forEach((id, index) => {
    task = between.has(id) ? 0 : task;
    task += ours.has(id) ? profile.timeDeltas![index] : 0;
    longest = Math.max(longest, task);
  });
  return { ms, ourTaskMs: Math.round(longest / 1000) };
}

/** How many of our per-notebook objects survive garbage collection. */
export async function liveNotebooks(devtools: CDPSession): Promise<number> {
  const { result } = await devtools.send('Runtime.evaluate', {
    expression: 'Object.prototype'
  });
  const { objects } = await devtools.send('Runtime.queryObjects', {
    prototypeObjectId: result.objectId!
  });
  const count = await devtools.send('Runtime.callFunctionOn', {
    objectId: objects.objectId,
    functionDeclaration: `function () {
      const has = (object, key) => {
        try { return Object.hasOwn(object, key); } catch { return false; }
      };
      return this.filter(each => has(each, 'probe') && has(each, 'flavor')).length;
    }`
  });
  await devtools.send('Runtime.releaseObject', { objectId: objects.objectId! });
  return count.result.value;
}
