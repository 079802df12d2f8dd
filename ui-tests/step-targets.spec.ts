import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';

import { awsEnvironment } from '../sandbox/aws';
import { Moto } from '../sandbox/emr/moto';
import { PYTHON_BIN } from '../sandbox/paths';
import {
  expectCompleted,
  listSteps,
  openReview,
  STEP_TIMEOUT,
  SWITCHED_ON
} from './support/step';
import { expect, expectAccessible, test } from './support';

const AWKWARD = `it's "a" $HOME, \`b\` {c} é`;

/** Cells whose step writes a setting, full of what shells and the AWS CLI take apart, to `path`. */
const writeSetting = (path: string) => [
  `%%configure -f\n${JSON.stringify({ conf: { 'spark.note': AWKWARD, 'spark.dynamicAllocation.maxExecutors': 1 } })}`,
  `import os\nos.write(os.open(${JSON.stringify(path)}, os.O_CREAT | os.O_WRONLY), spark.conf.get("spark.note").encode())`
];

/** Runs commands in a shell that has the real AWS CLI, and returns EMR's reply. */
async function shell(commands: string, awsUrl: string, cwd?: string) {
  const { stdout } = await promisify(execFile)('sh', ['-c', commands], {
    cwd,
    env: {
      PATH: `${PYTHON_BIN}:${process.env.PATH}`,
      ...awsEnvironment(awsUrl)
    }
  });
  return JSON.parse(stdout.slice(stdout.indexOf('{')));
}

test('the exported add-steps command runs the step to its end @slow', async ({
  page,
  openNotebook,
  cluster
}, info) => {
  const output = info.outputPath('note');
  await openNotebook(writeSetting(output), {
    metadata: SWITCHED_ON,
    path: "Bob's $1 report.ipynb"
  });
  const review = await openReview(page);
  await review.getByText('Submit it yourself').click();
  const name = 'All in one, to paste into a shell';
  await review.getByText(name).click();
  const commands = await review
    .getByRole('group', { name })
    .last()
    .textContent();
  const { StepIds } = await shell(commands!, cluster.emr.url);
  const state = async () =>
    (await listSteps(cluster.emr)).find(({ Id }) => Id === StepIds[0])?.Status
      .State;
  await expect.poll(state, STEP_TIMEOUT).toMatch(/COMPLETED|FAILED/);
  expect(await state()).toBe('COMPLETED');
  expect(readFileSync(output, 'utf8')).toBe(AWKWARD);
});

test('the exported create-cluster command copies this cluster, runs the step and ends @slow', async ({
  page,
  lab,
  openNotebook,
  cluster
}, info) => {
  const output = info.outputPath('note');
  await openNotebook(writeSetting(output), { metadata: SWITCHED_ON });
  const review = await openReview(page);
  await review.getByLabel('A new cluster that ends itself').check();
  await review.getByLabel('Instance type').fill('M5.XLarge');
  await review.getByLabel('Core nodes').fill('1');
  await review.getByLabel('DominantResourceCalculator').check();
  await review.getByRole('button', { name: 'Save the files' }).click();
  const folder = await review
    .getByText('Saved in')
    .locator('code')
    .first()
    .innerText();
  const { ClusterId } = await shell(
    'sh run.sh',
    cluster.emr.url,
    join(lab.jupyter.rootDir, folder)
  );

  const ask = (operation: string, id: string) =>
    new Moto(cluster.emr.url).emr<Record<string, Record<string, never>>>(
      operation,
      { ClusterId: id }
    );
  await expect
    .poll(
      async () => (await ask('DescribeCluster', ClusterId)).Cluster.Status,
      STEP_TIMEOUT
    )
    .toMatchObject({ State: 'TERMINATED' });
  const [step] = await listSteps({ ...cluster.emr, clusterId: ClusterId });
  expect(step.Status.State).toBe('COMPLETED');
  expect(step.Config.Args).toContain('--executor-memory');
  expect(readFileSync(output, 'utf8')).toBe(AWKWARD);

  const { Cluster: original } = await ask(
    'DescribeCluster',
    cluster.emr.clusterId
  );
  const {
    ReleaseLabel,
    ServiceRole,
    Tags,
    Ec2InstanceAttributes,
    Configurations
  } = original;
  expect((await ask('DescribeCluster', ClusterId)).Cluster).toMatchObject({
    ReleaseLabel,
    ServiceRole,
    Tags,
    Ec2InstanceAttributes,
    Configurations: [
      ...(Configurations as object[]),
      { Classification: 'capacity-scheduler' }
    ]
  });
  expect(await ask('ListBootstrapActions', ClusterId)).toEqual(
    await ask('ListBootstrapActions', cluster.emr.clusterId)
  );
});

test('a Livy batch runs the script in cluster mode @slow', async ({
  page,
  openNotebook
}, info) => {
  const output = info.outputPath('note');
  await openNotebook(writeSetting(output), { metadata: SWITCHED_ON });
  const review = await openReview(page);
  await review.getByLabel('A Livy batch').check();
  await review.getByRole('button', { name: 'Submit batch' }).click();
  await expectCompleted(page);
  expect(readFileSync(output, 'utf8')).toBe(AWKWARD);
});

test('the review blocks what would go wrong, until it is fixed or waived', async ({
  page,
  openNotebook,
  cluster
}) => {
  const foreign = {
    ...SWITCHED_ON.emr_spark,
    clusterId: 'j-FOREIGN',
    uploadUri: 's3://foreign/'
  };
  const notebook = await openNotebook(
    [
      '%%configure -f\n{"executorMemory": "20g"}',
      'sc.install_pypi_package("tabulate==0.9.0")',
      'spark.range(9).write.json("hdfs:///out")',
      'nonlocal total'
    ],
    { metadata: { emr_spark: foreign } }
  );
  let review = await openReview(page);
  const submit = review.getByRole('button', { name: 'Submit step' });
  await expect(review).toContainText(cluster.emr.clusterId);
  await expect(review).not.toContainText(/foreign/i);
  await expect(submit).toBeDisabled();

  await review
    .getByRole('listitem')
    .filter({ hasText: 'cannot compile' })
    .getByRole('button', { name: 'Cell 4' })
    .click();
  await page.evaluate(() =>
    window.jupyterapp.commands.execute('emr-spark:skip-cell')
  );
  expect((await notebook.cells())[3]).toMatchObject({
    metadata: { tags: ['skip-step'] }
  });

  review = await openReview(page);
  await expect(review.getByRole('status')).toHaveText(
    '2 checks block the step.'
  );
  await expect(review).toContainText("YARN's largest container");
  await review.getByText('How to build one').click();
  await expect(review).toContainText('tabulate==0.9.0');
  await expectAccessible(page, '.jp-EmrSpark-dialog');
  await review.getByLabel(/Use planned sizes/).check();
  await review.getByLabel('Waive').check();
  await expect(submit).toBeEnabled();

  await review.getByLabel('A new cluster that ends itself').check();
  await expect(review).toContainText('is lost when the new cluster ends');
  await expect(review).not.toContainText('create-cluster');
});
