import type { Command } from 'commander';

import { checkConfigure } from '../core/configure/check';
import { configureCells } from '../core/configure/cell';
import { checkFit } from '../core/configure/check/fit';
import { withoutRepeats } from '../core/configure/check/repeats';
import type { Finding } from '../core/finding';
import { InputError } from '../core/input-error';
import type { Notebook } from '../core/notebook';
import type { Cluster } from '../core/sizing/cluster';
import type { ClusterOptions } from './cluster-options';
import { addClusterOptions, clusterFrom } from './cluster-options';
import { EXIT_FINDINGS, formatFindings, lineOf, readNotebook } from './io';
import type { StepOptions } from './step-options';
import { addStepOptions, convertWith } from './step-options';

interface CheckOptions extends ClusterOptions, StepOptions {
  livyVersion?: string;
  step?: boolean;
  json?: boolean;
}

export function addCheck(program: Command): void {
  const command = program
    .command('check')
    .description('check the %%configure cells of notebooks')
    .argument('<notebook...>', '.ipynb files')
    .option('--json', 'print the findings as a JSON array')
    .option(
      '--livy-version <version>',
      'such as 0.8.0, for the keys that it refuses',
      livyVersion
    )
    .option('--step', 'also check that each can run as a cluster-mode step');
  addStepOptions(addClusterOptions(command)).action(check);
}

function livyVersion(typed: string): string {
  const version = /^v?(\d+\.\d+.*)/i.exec(typed.trim())?.[1];
  if (!version) {
    throw new InputError('Give --livy-version as a number such as 0.8.0.');
  }
  return version;
}

function check(paths: string[], options: CheckOptions): void {
  const cluster = clusterFrom(options);
  const results = paths.map(path => {
    const notebook = readNotebook(path);
    const findings = checkConfigure(notebook, { ...options, cluster });
    return {
      path,
      notebook,
      findings: options.step
        ? withoutRepeats([
            ...stepFindings(path, notebook, cluster, options),
            ...findings
          ])
        : findings
    };
  });
  const all = results.flatMap(({ path, notebook, findings }) =>
    findings.map(finding => ({
      notebook: path,
      ...finding,
      cell: finding.cell ?? null,
      line: lineOf(notebook, finding),
      fix: finding.fix?.label
    }))
  );
  const errors = all.filter(({ severity }) => severity === 'error').length;
  if (options.json) {
    process.stdout.write(`${JSON.stringify(all, null, 2)}\n`);
  } else {
    for (const { path, notebook, findings } of results) {
      process.stdout.write(formatFindings(path, notebook, findings));
    }
    process.stderr.write(
      `${errors || 'No'} error${errors === 1 ? '' : 's'}.\n`
    );
  }
  process.exitCode = errors && EXIT_FINDINGS;
}

function stepFindings(
  path: string,
  notebook: Notebook,
  cluster: Cluster | undefined,
  options: StepOptions
): Finding[] {
  const { findings, configure } = convertWith(path, notebook, options);
  const cell = configureCells(notebook).find(
    ({ index }) => index === configure.cell
  );
  const fit =
    cell && cluster
      ? checkFit(cell, { ...cluster, deployMode: 'cluster' })
      : [];
  return [...findings, ...fit];
}
