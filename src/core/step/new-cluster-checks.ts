import type { Finding } from '../finding';
import { holdsSecret } from '../secrets';
import type { SparkConf } from '../sizing/cluster';
import type { ClusterTemplate, Configuration } from './cluster-template';
import type { Write } from './convert/types';
import { FILE_KEYS } from './step-conf';

/** On the cluster's own disks: `hdfs:`, `file:`, or no scheme. `…` is a part known only at run time. */
const ON_CLUSTER = /^(hdfs:|file:|(?![a-z][a-z\d+.-]*:|[^/]*…))/i;

/** What a cluster that ends itself would lose, lack or get wrong. */
export function checkNewCluster(
  writes: readonly Write[],
  conf: SparkConf,
  template: ClusterTemplate
): Finding[] {
  return [
    ...writes.flatMap(checkWrite),
    ...checkFiles(conf),
    ...checkTemplate(template)
  ];
}

function checkWrite({ kind, target, cell, range }: Write): Finding[] {
  const finding = { rule: 'lost-with-cluster', cell, range };
  if (kind === 'path' && ON_CLUSTER.test(target)) {
    const message = `\`${target}\` is on the cluster itself, and is lost when the new cluster ends. Write to \`s3://\`.`;
    return [{ ...finding, severity: 'error', message }];
  }
  if (kind === 'table' || (kind === 'path' && /^[^/:]*…/.test(target))) {
    const message =
      kind === 'table'
        ? `Table \`${target}\` outlives the new cluster only if its catalog is external, such as Glue, and its location is in S3.`
        : 'This path is known only at run time. Unless it is in S3, the output is lost when the new cluster ends.';
    return [{ ...finding, severity: 'warning', message }];
  }
  return [];
}

function checkFiles(conf: SparkConf): Finding[] {
  return FILE_KEYS.flatMap(key => conf[key]?.split(',') ?? [])
    .filter(file => /^hdfs:/i.test(file))
    .map(file => ({
      rule: 'file-in-hdfs',
      severity: 'error',
      message: `\`${file}\` is in this cluster's HDFS, and a new cluster starts with an empty one. Copy it to S3, and name it there.`
    }));
}

function checkTemplate({
  cluster,
  groups,
  bootstrapActions
}: ClusterTemplate): Finding[] {
  const properties = [cluster, ...groups].flatMap(({ Configurations }) =>
    allProperties(Configurations)
  );
  const secrets = [
    ...properties
      .filter(([key, value]) => holdsSecret(key, value))
      .map(([key]) => key),
    ...bootstrapActions
      .filter(({ Args }) => holdsSecret('', Args.join(' ')))
      .map(({ ScriptPath }) => ScriptPath)
  ];
  const messages = [
    ...secrets.map(
      name =>
        `The secret in \`${name}\` is not copied: fill it in where the files say \`[masked]\`.`
    ),
    ...properties
      .filter(([key]) => key.startsWith('yarn.nodemanager.resource.'))
      .map(
        ([key]) =>
          `\`${key}\` is copied from this cluster. Check that it suits the instance type.`
      )
  ];
  if (cluster.KerberosAttributes?.Realm) {
    messages.push(
      'This cluster uses Kerberos, and EMR does not give its passwords back. Add `--kerberos-attributes` to the command.'
    );
  }
  return messages.map(message => ({
    rule: 'cluster-copy',
    severity: 'warning',
    message
  }));
}

function allProperties(all: readonly Configuration[]): [string, string][] {
  return all.flatMap(({ Properties = {}, Configurations = [] }) => [
    ...Object.entries(Properties),
    ...allProperties(Configurations)
  ]);
}
