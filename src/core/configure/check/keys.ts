import {
  parseLivyDuration,
  parseTypedDuration,
  toLivyDuration
} from '../../duration';
import type { Fix } from '../../finding';
import { type Property, propertiesOf, propertyAt } from '../json';
import { LIST_KEYS, SPARK_KEYS } from '../request';
import type { Checker } from './checker';
import { checkConfKey, checkText } from './conf-keys';
import { move, remove, replace } from './fixes';
import { COMMON_SPARK_KEYS, LIVY_KEYS, nearMiss, SINCE } from './known-keys';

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
      replace('Rename it', key, meant)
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
