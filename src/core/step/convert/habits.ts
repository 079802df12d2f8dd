import type { Fix, Severity } from '../../finding';
import { DROPPED_PLOT } from './line-magics';
import type { Node } from './python/tree';
import type { Call } from './python/values';
import { chainOf, stringValue } from './python/values';

/** A call that does something else in a step than under Livy, or is worth a word. */
interface Habit {
  rule: string;
  severity: Severity;
  /** The function's or method's name. */
  name: RegExp;
  when?: (call: Call) => boolean;
  message: string;
  fix?: (call: Call) => Fix | undefined;
}

const isLocal = (node?: Node): boolean =>
  /^local(\[.*)?$/.test(stringValue(node) ?? '');

/** The first habit that matches a call is reported. */
export const HABITS: Habit[] = [
  {
    rule: 'local-master',
    severity: 'error',
    name: /^(master|setMaster|SparkContext|config|set)$/,
    when: ({ name, args, keywords }) =>
      /^(config|set)$/.test(name)
        ? stringValue(args[0]) === 'spark.master' && isLocal(args[1])
        : isLocal(args[0] ?? keywords.get('master')),
    message:
      'A local master cannot run in cluster mode. Remove it: Livy ignored it too.',
    fix: ({ name, node, receiver }) =>
      receiver && name !== 'SparkContext'
        ? {
            label: 'Remove the master',
            edits: [{ from: receiver.to, to: node.to, insert: '' }]
          }
        : undefined
  },
  {
    rule: 'own-context',
    severity: 'warning',
    name: /^SparkContext$/,
    message:
      'A context is already running, so making another fails. Use `sc`, or `SparkContext.getOrCreate()`.'
  },
  {
    rule: 'builder-settings',
    severity: 'warning',
    name: /^getOrCreate$/,
    when: ({ node }) => {
      const chain = chainOf(node);
      return chain.has('builder') && chain.has('config');
    },
    message:
      'The session exists before this line, as it does under Livy, so memory, cores and jars set here do nothing. Put them in `%%configure`.'
  },
  {
    rule: 'streaming',
    severity: 'warning',
    name: /^(start|toTable|awaitTermination|awaitAnyTermination)$/,
    when: ({ name, node }) =>
      name.startsWith('await') || chainOf(node).has('writeStream'),
    message:
      'A stream stops when the script ends, and a step that waits for one may never end. Use `trigger(availableNow=True)` and `awaitTermination()`.'
  },
  {
    rule: 'dropped-plot',
    severity: 'warning',
    name: /^show$/,
    when: ({ receiver }) => /^(plt|pyplot|fig)$/.test(receiver?.text ?? ''),
    message: DROPPED_PLOT
  },
  {
    rule: 'prompt',
    severity: 'warning',
    name: /^(input|getpass)$/,
    message: 'Nobody can type into a step. Make this value a parameter.'
  },
  {
    rule: 'driver-load',
    severity: 'info',
    name: /^(collect|toPandas)$/,
    when: ({ node }) =>
      !/\b(limit|agg|gc)\b/.test([...chainOf(node).keys()].join()),
    message:
      "This brings every row to the driver, which in a step must stay within its YARN container's memory."
  },
  {
    rule: 'cached',
    severity: 'info',
    name: /^(cache|persist)$/,
    message:
      'Executors that hold cached data are not released until the step ends, or until `unpersist()`.'
  }
];
