// `npm run bench -- advice [--seed N] [WORKLOAD…]`
import { mkdtempSync, rmSync } from 'node:fs';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

import fc from 'fast-check';

import { main } from '../../sandbox/main';
import { sum } from '../../src/core/advice/metrics';
import { InputError } from '../../src/core/input-error';
import { withSandbox } from '../../ui-tests/support/bench';
import { rounded } from '../support/figures';
import { yarnAt } from '../support/yarn';
import { Session, type Site } from './session';
import { SESSIONS } from './setup';
import { Trial } from './trial';
import { type Workload, WORKLOADS } from './workloads';

/** A fix that gains less than this is useless. */
const USEFUL = 1.2;

function trialsFor(names: string[], seed: number, folder: string): Trial[] {
  const known = WORKLOADS.map(workload => workload.name);
  if (names.some(name => !known.includes(name))) {
    throw new InputError(`The workloads are: ${known.join(', ')}.`);
  }
  const ranges = WORKLOADS.map(({ size: [min, max] }) =>
    fc.noBias(fc.integer({ min, max }))
  );
  const [sizes] = fc.sample(fc.tuple(...ranges), { seed, numRuns: 1 });
  return WORKLOADS.map(
    (workload, index) => new Trial(workload, sizes[index], folder)
  ).filter(({ workload }) => !names.length || names.includes(workload.name));
}

async function runAll(site: Site, trials: Trial[]): Promise<void> {
  for (const [name, request] of Object.entries(SESSIONS)) {
    const here = trials.filter(trial => trial.workload.session === name);
    if (here.length) {
      await Session.use(site, request, async session => {
        for (const trial of here) {
          await trial.diagnose(session);
          const said = [...trial.advice, ...trial.falseAlarms];
          console.error(
            [trial.workload.name, ...said.map(each => each.message)].join(
              '\n  '
            )
          );
          await trial.fixInPlace(session);
          if (trial.after) {
            console.error(`  ${trial.before} s, then ${trial.after} s`);
          }
        }
      });
    }
  }
  for (const trial of trials) {
    // A fix that fails is counted as useless, or as no cure.
    await trial
      .fixByRestart(site)
      .catch(error => console.error(trial.workload.name, error));
  }
}

const round = (value?: number): number | undefined => value && rounded(value);

/** A fault that got no fix counts as no gain. */
const gainOf = ({ before = 1, after = before }: Trial): number =>
  before / after;

function report(trials: Trial[], seed: number): void {
  const of = (kind: Workload['kind']): Trial[] =>
    trials.filter(trial => trial.workload.kind === kind);
  const speedup = (timed: Trial[]): number | undefined =>
    round(
      Math.exp(sum(timed, trial => Math.log(gainOf(trial))) / timed.length)
    );
  const cured = (all: Trial[]): number => all.filter(each => each.cured).length;
  console.table(
    Object.fromEntries(
      trials.map(trial => [
        trial.workload.name,
        {
          kind: trial.workload.kind,
          size: trial.size,
          found: trial.found,
          falseAlarms: trial.falseAlarms.length,
          ...(trial.before
            ? {
                before: round(trial.before),
                after: round(trial.after),
                speedup: round(gainOf(trial))
              }
            : { cured: !!trial.cured })
        }
      ])
    )
  );
  console.log(
    JSON.stringify({
      seed,
      planted: trials.length,
      found: trials.filter(trial => trial.found).length,
      falseAlarms: sum(trials, trial => trial.falseAlarms.length),
      speedup: speedup(of('slow')),
      simulatedSpeedup: speedup(of('simulated')),
      useless: trials.filter(trial => trial.before && gainOf(trial) < USEFUL)
        .length,
      crashed: of('crash').length,
      nowFinish: cured(of('crash')),
      heldIdle: of('idle').length,
      released: cured(of('idle')),
      loadAverage: round(loadavg()[1])
    })
  );
}

main(async () => {
  const { values, positionals } = parseArgs({
    options: { seed: { type: 'string', default: '2027' } },
    allowPositionals: true
  });
  const seed = Number(values.seed);
  const folder = mkdtempSync(join(tmpdir(), 'emr-spark-advice-'));
  try {
    const trials = trialsFor(positionals, seed, folder);
    await withSandbox(({ cluster, livy }) =>
      runAll({ livy, yarn: yarnAt(cluster.yarnUrl) }, trials)
    );
    report(trials, seed);
  } finally {
    rmSync(folder, { recursive: true });
  }
});
