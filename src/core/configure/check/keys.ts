import type { Node } from 'jsonc-parser';
import { getNodeValue } from 'jsonc-parser';

import {
  parseLivyDuration,
  parseTypedDuration,
  toLivyDuration
} from '../../duration';
import type { Fix } from '../../finding';
import { holdsSecret } from '../../secrets';
import type { Property } from '../json';
import { propertiesOf, propertyAt, removal, setValue } from '../json';
import { mergeConfigure } from '../merge';
import { findPlaceholder } from '../placeholder';
import type { SettingPath } from '../request';
import { LIST_KEYS, SPARK_KEYS } from '../request';
import type { Checker } from './checker';
import { replace } from './checker';
import { COMMON_SPARK_KEYS, nearMiss } from './known-keys';

/** CreateInteractiveRequest. */
const LIVY_KEYS = [
  ...SPARK_KEYS.keys(),
  ...LIST_KEYS.keys(),
  'conf',
  'kind',
  'proxyUser',
  'heartbeatTimeoutInSecond',
  'ttl',
  'idleTimeout'
];
/** The minor version of Livy 0.x that first took a key. */
const SINCE = new Map([
  ['ttl', 8],
  ['idleTimeout', 9]
]);
const COUNT = /Cores$|^numExecutors$/;

export interface LivyContext {
  /** As GET /version gives it, such as `0.7.1-incubating`. */
  livyVersion?: string;
  /** The names of the endpoint's other sessions. */
  namesInUse?: readonly string[];
}

/** What Livy refuses, and what it takes and then ignores. */
export function checkKeys(checker: Checker, context: LivyContext): void {
  const conf = propertyAt(checker.root, ['conf'])?.value;
  for (const property of propertiesOf(checker.root)) {
    if (!LIVY_KEYS.includes(property.name)) {
      checkUnknown(checker, property);
    } else if (property.value.type !== 'null') {
      checkType(checker, property);
      checkForLivy(checker, property, context);
    }
  }
  propertiesOf(conf).forEach(property => checkConfKey(checker, property));
  for (const object of [checker.root, conf]) {
    const last = new Map(
      propertiesOf(object).map(({ name, key }) => [name, key])
    );
    for (const property of propertiesOf(object)) {
      checkText(checker, property);
      if (last.get(property.name) !== property.key) {
        checker.report(
          'warning',
          'repeated-key',
          property.key,
          `\`${property.name}\` appears again below, so this one is ignored.`,
          remove(property)
        );
      }
    }
  }
}

function remove(property: Property): Fix {
  return { label: 'Remove it', edits: [removal(property)] };
}

function move(
  checker: Checker,
  label: string,
  from: SettingPath,
  to: SettingPath,
  value: Node
): Fix {
  const moved: unknown = getNodeValue(value);
  return checker.rewrite(label, source =>
    mergeConfigure(
      setValue(source, from, undefined),
      to.length === 1 ? { [to[0]]: moved } : { conf: { [to[1]]: moved } }
    )
  );
}

function checkUnknown(checker: Checker, property: Property): void {
  const { name, key, value } = property;
  const lost = checker.cell.magic.args
    ? ', after `-f` has deleted the old one'
    : '';
  const refused = `Livy refuses a session with the key \`${name}\`${lost}.`;
  const meant = nearMiss(name, LIVY_KEYS);
  const setting = name.startsWith('spark.')
    ? name
    : !meant && nearMiss(name, COMMON_SPARK_KEYS);
  if (setting) {
    checker.report(
      'error',
      'spark-key-at-top',
      key,
      `${refused} Put \`${setting}\` in \`conf\`.`,
      move(checker, 'Move it into conf', [name], ['conf', setting], value)
    );
  } else if (name.startsWith('livy.server.')) {
    checker.report(
      'error',
      'server-key',
      key,
      `${refused} It is a server setting: set it in the cluster's \`livy-conf\` classification.`,
      remove(property)
    );
  } else if (meant) {
    checker.report(
      'error',
      'unknown-key',
      key,
      `${refused} Did you mean \`${meant}\`?`,
      replace(`Rename to ${meant}`, key, meant)
    );
  } else {
    checker.report(
      'error',
      'unknown-key',
      key,
      `${refused} Spark's own settings go in \`conf\`.`,
      remove(property)
    );
  }
}

function checkType(checker: Checker, { name, value }: Property): void {
  const wrong = (what: string, fix?: Fix): void =>
    checker.report(
      'error',
      'type',
      value,
      `Livy needs \`${name}\` to be ${what}.`,
      fix
    );
  const { type, offset, length } = value;
  if (COUNT.test(name)) {
    if (
      !/^-?\d{1,9}$/.test(checker.cell.source.slice(offset, offset + length))
    ) {
      const count = /^\s*\d{1,9}\s*$/.test(value.value) && Number(value.value);
      wrong(
        'a whole number, without quotes',
        count === false ? undefined : replace(`Use ${count}`, value, count)
      );
    }
  } else if (LIST_KEYS.has(name)) {
    if (
      type !== 'array' ||
      value.children!.some(item => item.type !== 'string')
    ) {
      wrong(
        'a list of strings',
        type === 'string'
          ? replace('Make it a list', value, value.value.split(/[, ]+/))
          : undefined
      );
    }
  } else if (name === 'conf' ? type !== 'object' : value.children) {
    wrong(name === 'conf' ? 'an object' : 'a single value');
  }
}

function checkForLivy(
  checker: Checker,
  property: Property,
  { livyVersion, namesInUse }: LivyContext
): void {
  const { name, key, value } = property;
  const text = String(value.value);
  const since = SINCE.get(name);
  const minor = Number(/^0\.(\d+)/.exec(livyVersion ?? '')?.[1]);
  const twin = SPARK_KEYS.get(name);
  const ignored = twin && propertyAt(checker.root, ['conf', twin]);
  if (since && minor < since) {
    checker.report(
      'error',
      'livy-version',
      key,
      `This is Livy ${livyVersion}, which refuses a session with \`${name}\`. It needs Livy 0.${since}.`,
      remove(property)
    );
  } else if (since && parseLivyDuration(text) === undefined) {
    const typed = parseTypedDuration(text);
    const meant = typed && toLivyDuration(typed);
    checker.report(
      'error',
      'duration',
      value,
      'Livy takes a whole number and one unit, such as `"90m"` or `"8h"`.',
      meant ? replace(`Use ${meant}`, value, meant) : undefined
    );
  } else if (since && /^\d+$/.test(text)) {
    checker.report(
      'warning',
      'duration',
      value,
      'Without a unit Livy reads this as milliseconds.',
      replace(`Use ${text}s`, value, `${text}s`)
    );
  } else if (since && !livyVersion) {
    checker.report(
      since > 8 ? 'warning' : 'info',
      'livy-version',
      key,
      `Livy before 0.${since} refuses a session with \`${name}\`. EMR has Livy 0.7 up to release 7.0, then 0.8.`
    );
  } else if (
    name === 'name' &&
    (/^\d+$/.test(text) || namesInUse?.includes(text))
  ) {
    checker.report(
      'error',
      'name',
      value,
      'Livy refuses a name that is all digits, or that another session has.',
      remove(property)
    );
  } else if (
    ignored &&
    String(ignored.value.value).toLowerCase() !== text.toLowerCase()
  ) {
    checker.report(
      'warning',
      'overridden',
      ignored.key,
      `\`${name}\` wins over \`${twin}\`, so this is ignored.`,
      remove(ignored)
    );
  }
}

function checkConfKey(checker: Checker, property: Property): void {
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
      replace(`Rename to ${meant}`, key, meant)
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
      forHadoop ? replace(`Rename to ${forHadoop}`, key, forHadoop) : undefined
    );
  }
}

function checkText(checker: Checker, { name, value }: Property): void {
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
