import type { Command } from 'commander';

import { writeConfigure } from '../core/configure/cell';
import { mergeConfigure } from '../core/configure/merge';
import { InputError } from '../core/input-error';
import { plan } from '../core/sizing/plan';
import { describeRefusal } from '../core/sizing/refusal';
import { PRESETS, requestFrom } from '../core/sizing/request';
import { toLivyRequest } from '../core/sizing/settings';
import {
  addClusterOptions,
  clusterFrom,
  type ClusterOptions
} from './cluster-options';

export function addSize(program: Command): void {
  addClusterOptions(program.command('size'))
    .description('Print a %%configure cell that fits a cluster.')
    .option('--preset <name>', PRESETS.join(', '), 'balanced')
    .option(
      '--share <part>',
      'all, a percentage such as 50%, or fair: all but room for one more driver',
      'fair'
    )
    .option('--driver-memory <size>', 'pin the driver’s heap, such as 6000M')
    .option('--driver-cores <count>', 'pin the driver’s cores')
    .option('--executor-memory <size>', 'pin each executor’s heap')
    .option('--memory-overhead <size>', 'pin each executor’s overhead')
    .option('--executor-cores <count>', 'pin each executor’s cores')
    .option('--max-executors <count>', 'pin the number of executors')
    .option('--fixed', 'a fixed number of executors: no dynamic allocation')
    .action(size);
}

function size(options: ClusterOptions): void {
  const cluster = clusterFrom(options);
  if (!cluster) {
    throw new InputError(
      'Describe the cluster, as in: emr-spark size --instance-type m5.xlarge --nodes 3'
    );
  }
  const result = plan(cluster, requestFrom({ ...options }));
  if ('refused' in result) {
    throw new InputError(describeRefusal(result));
  }
  const cell = mergeConfigure(writeConfigure({}), toLivyRequest(result));
  process.stdout.write(`${cell}\n`);
  const lines = [
    ...result.reasons.map(
      ({ label, value, why }) =>
        `${label.padEnd(24)}${value.padStart(7)}  ${why}`
    ),
    ...result.warnings.map(warning => `warning: ${warning}`)
  ];
  process.stderr.write(`${lines.join('\n')}\n`);
}
