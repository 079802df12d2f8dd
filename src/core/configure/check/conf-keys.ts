import { getNodeValue } from 'jsonc-parser';

import type { Fix } from '../../finding';
import { holdsSecret } from '../../secrets';
import type { Property } from '../json';
import { findPlaceholder } from '../placeholder';
import { SPARK_KEYS } from '../request';
import type { Checker } from './checker';
import { move, remove, replace } from './fixes';
import { COMMON_SPARK_KEYS, nearMiss, SINCE } from './known-keys';

/** Livy takes any key in `conf`, and Spark ignores those that it does not know. */
export function checkConfKey(checker: Checker, property: Property): void {
  const { name, key, value } = property;
  const warn = (rule: string, message: string, fix?: Fix): void =>
    checker.report('warning', rule, key, message, fix);
  const meant = nearMiss(name, COMMON_SPARK_KEYS);
  if (value.children) {
    const joined =
      value.type === 'array' && (getNodeValue(value) as unknown[]).join();
    checker.report(
      'error',
      'type',
      value,
      'Livy needs each value in `conf` to be a string.',
      joined ? replace('Join with commas', value, joined) : undefined
    );
  } else if (SPARK_KEYS.has(name) || SINCE.has(name) || name === 'proxyUser') {
    warn(
      'livy-key-in-conf',
      `\`${name}\` is ignored inside \`conf\`. It goes at the top level.`,
      move(checker, 'Move it out of conf', ['conf', name], [name], value)
    );
  } else if (meant) {
    warn(
      'near-miss',
      `Spark ignores a key that it does not know. Did you mean \`${meant}\`?`,
      replace('Rename it', key, meant)
    );
  } else if (name.startsWith('livy.server.')) {
    warn(
      'server-key',
      `A session cannot set \`${name}\`. Set it in the cluster's \`livy-conf\` classification.`,
      remove(property)
    );
  } else if (name === 'spark.master' && /^local/.test(value.value)) {
    warn(
      'local-master',
      'A local master cannot run on the cluster. Livy ignores or refuses it.',
      remove(property)
    );
  } else if (/^spark\.(master|submit\.deployMode)$/.test(name)) {
    warn(
      'reserved-key',
      `Livy decides \`${name}\` itself, and may refuse a session that sets it.`,
      remove(property)
    );
  } else if (!/^(spark|livy|emr-serverless)\./.test(name)) {
    const forHadoop =
      /^(fs|hive|mapreduce|parquet|dfs)\./.test(name) && `spark.hadoop.${name}`;
    checker.report(
      'info',
      'not-spark-key',
      key,
      'spark-submit ignores a key that does not start with `spark.`.',
      forHadoop ? replace('Add spark.hadoop.', key, forHadoop) : undefined
    );
  }
}

export function checkText(checker: Checker, { name, value }: Property): void {
  for (const item of value.type === 'array' ? value.children! : [value]) {
    const text = item.type === 'string' ? String(item.value) : '';
    const placeholder = findPlaceholder(text);
    if (placeholder) {
      checker.report(
        'warning',
        'placeholder',
        item,
        `\`${placeholder}\` looks like a placeholder. Put in the real value.`
      );
    } else if (text && holdsSecret(name, text)) {
      checker.report(
        'warning',
        'secret',
        item,
        `\`${name}\` seems to hold a secret, and notebooks get shared. Move it to \`session_configs_defaults\` in sparkmagic's config.json.`
      );
    }
  }
}
