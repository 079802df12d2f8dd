import fc from 'fast-check';
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

import { awsEnvironment, startAws } from '../sandbox/aws';
import type { Emr } from '../sandbox/emr';
import { PYTHON, ROOT } from '../sandbox/paths';
import { journalOf, runOf } from '../src/core/step/fixtures/run';
import type { Run } from '../src/core/step/run';
import type { Carrier } from '../src/remote/probe';
import { RemoteError } from '../src/remote/remote-error';
import { Runs } from '../src/remote/runs';
import { Services } from '../src/remote/services';
import { latestRun, listSteps, openReview, SWITCHED_ON } from './support/step';
import { setSetting } from './support/session';
import { expect, test } from './support';
import { AwsProxy, type Fault } from './support/step-faults';

/** The probe's own AWS module, outside a kernel, and quick to give up on a reply. */
const PROBE = `
import json, sys
from probe import aws
from probe.problem import Problem
aws.TOTAL_SECONDS = 0.3
for line in sys.stdin:
    try:
        reply = {"result": aws.call(**json.loads(line))}
    except Problem as problem:
        reply = {"problem": problem.describe()}
    print(json.dumps(reply), flush=True)
`;

let emr: Emr;
let proxy: AwsProxy;

// With no spark-submit on its PATH, this EMR fails each step at once, and spares YARN.
test.beforeAll(async ({ lab }) => {
  const folder = join(lab.jupyter.rootDir, '.aws');
  emr = await startAws({ folder, env: { PATH: '' }, containerLogDirs: [] });
});
test.afterAll(() => emr.stop());
test.beforeEach(async () => {
  proxy = await new AwsProxy(emr.url).start();
});
test.afterEach(() => proxy.stop());

function startProbe(): Carrier & { stop(): void } {
  const python = spawn(PYTHON, ['-B', '-c', PROBE], {
    cwd: join(ROOT, 'src/remote'),
    env: awsEnvironment(proxy.url),
    stdio: ['pipe', 'pipe', 'inherit']
  });
  const replies = createInterface(python.stdout)[Symbol.asyncIterator]();
  return {
    stop: () => python.stdin.end(),
    call: async (service, operation, args) => {
      if (operation === 'files') {
        return {};
      }
      python.stdin.write(JSON.stringify(args) + '\n');
      const { result, problem } = JSON.parse((await replies.next()).value);
      return problem
        ? Promise.reject(new RemoteError(service, problem))
        : result;
    }
  };
}

test('of 100 submissions with faults at every call, none makes two steps or is misreported', async () => {
  const faults: Fault[] = [
    'request lost',
    'reply lost',
    'reply held',
    'request held',
    'failed after',
    'throttled'
  ];
  const fates = fc.sample(
    fc.oneof(fc.constant<Fault>('none'), fc.constantFrom(...faults)),
    { seed: 100, numRuns: 5000 }
  );
  // An upload fails less often, so that most submissions get as far as EMR.
  proxy.faultOf = operation =>
    operation === 'PUT' && fates.pop() === 'none' ? 'none' : fates.pop()!;

  const probe = startProbe();
  const settings = {
    yarnUrl: '',
    clusterId: emr.clusterId,
    region: emr.region
  };
  const services = new Services(probe, () => ({ settings }));
  const journal = journalOf();
  const page = () =>
    new Runs({
      services,
      journal,
      endpoint: () => undefined,
      wait: async () => {}
    });

  const outcomes = new Map<string, Run | undefined>();
  try {
    for (let count = 100; count < 200; count++) {
      const tag = `emr-spark-${count}`;
      const run = runOf({
        tag,
        name: tag,
        target: emr.clusterId,
        sentAt: Date.now()
      });
      const step = {
        name: tag,
        args: ['spark-submit'],
        script: '',
        scriptUri: `s3://${emr.bucket}/${tag}.py`
      };
      // Every fifth is clicked twice.
      const clicks = Array.from({ length: count % 5 ? 1 : 2 }, () =>
        page().submit(run, step)
      );
      await Promise.allSettled(clicks);
      outcomes.set(tag, journal.get(tag));
    }
    proxy.faultOf = () => 'none';
    await proxy.release();
    await expect(async () => {
      const afterReload = page();
      await afterReload.follow(true);
      const steps = await listSteps(emr);
      for (const [tag, said] of outcomes) {
        const ids = steps
          .filter(({ Name }) => Name === tag)
          .map(({ Id }) => Id);
        expect(ids, tag).toEqual([journal.get(tag)?.id ?? []].flat());
        expect(said?.id ?? ids[0], tag).toBe(ids[0]);
        expect(journal.get(tag)?.state, tag).toBe(
          ids.length ? 'failed' : said && 'unknown'
        );
      }
    }).toPass({ timeout: 30_000 });
  } finally {
    probe.stop();
  }

  const said = [...outcomes.values()].map(run =>
    run ? (run.id ? 'sent' : run.state) : 'refused'
  );
  expect(new Set(said)).toEqual(new Set(['sent', 'unknown', 'refused']));
  const tally = Object.fromEntries(
    said.map(kind => [kind, said.filter(other => other === kind).length])
  );
  test
    .info()
    .annotations.push({ type: 'outcomes', description: JSON.stringify(tally) });
});

test.describe('in the browser', () => {
  test.beforeEach(async ({ page, openNotebook }) => {
    await setSetting(page, 'host', 'clusterId', emr.clusterId);
    await openNotebook(['print(1)'], {
      metadata: SWITCHED_ON,
      env: awsEnvironment(proxy.url)
    });
  });

  const additions = () =>
    proxy.operations.filter(name => name === 'AddJobFlowSteps').length;

  test('a reload in mid-request says that the outcome is unknown, and finds the step later', async ({
    page
  }) => {
    proxy.faultOf = operation =>
      operation === 'AddJobFlowSteps' ? 'request held' : 'none';
    await (
      await openReview(page)
    )
      .getByRole('button', { name: 'Submit step' })
      .click();
    await expect.poll(additions).toBe(1);
    await page.reload();

    const run = await latestRun(page);
    await expect(run).toContainText('Outcome unknown');
    const again = await openReview(page);
    await expect(again).toContainText('got no reply, and may yet run');
    await page.keyboard.press('Escape');

    await proxy.release();
    await run.getByRole('button', { name: 'Look again' }).click();
    await expect(run).toContainText((await listSteps(emr))[0].Id);
    expect(additions()).toBe(1);
  });

  test('without the right to add steps, the review names it and offers the other ways', async ({
    page
  }) => {
    proxy.faultOf = operation =>
      operation === 'AddJobFlowSteps' ? 'denied' : 'none';
    const review = await openReview(page);
    await review.getByRole('button', { name: 'Submit step' }).click();
    await expect(review).toContainText('Nothing was started.');
    await expect(review).toContainText(
      'lacks elasticmapreduce:AddJobFlowSteps'
    );
    const policy = JSON.parse(
      await review.getByRole('group', { name: 'IAM policy' }).innerText()
    );
    expect(policy.Statement[0].Resource).toContain(`cluster/${emr.clusterId}`);
    await expect(review.getByLabel('A Livy batch')).toBeVisible();
    await review.getByText('Submit it yourself').click();
    await expect(review).toContainText('aws emr add-steps');
    await page.keyboard.press('Escape');
    await expect(await latestRun(page)).toHaveCount(0);
  });
});
