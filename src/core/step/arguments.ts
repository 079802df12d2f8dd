import type { Finding } from '../finding';
import { holdsSecret, MASK } from '../secrets';
import type { SparkConf } from '../sizing/cluster';
import { quote } from './shell';

export const COMMAND_RUNNER = 'command-runner.jar';

/** For all of a HadoopJarStep's strings together. */
const MAX_CHARACTERS = 10240;

const OPTIONS = new Map([
  ['spark.app.name', '--name'],
  ['spark.yarn.queue', '--queue'],
  ['spark.driver.memory', '--driver-memory'],
  ['spark.driver.cores', '--driver-cores'],
  ['spark.executor.memory', '--executor-memory'],
  ['spark.executor.cores', '--executor-cores'],
  ['spark.executor.instances', '--num-executors'],
  ['spark.jars', '--jars'],
  ['spark.submit.pyFiles', '--py-files'],
  ['spark.files', '--files'],
  ['spark.yarn.dist.archives', '--archives']
]);

/** The spark-submit command, in groups of an option and its value. A secret is masked. */
export function sparkSubmit(conf: SparkConf, scriptUri: string): string[][] {
  const named: string[][] = [];
  const others: string[][] = [];
  for (const [key, given] of Object.entries(conf)) {
    const value = isSecret(key, given) ? MASK : given;
    const name = OPTIONS.get(key);
    // command-runner.jar drops an empty argument, which would shift all after it.
    if (name && value) {
      named.push([name, value]);
    } else {
      others.push(['--conf', `${key}=${value}`]);
    }
  }
  return [
    ['spark-submit'],
    ['--master', 'yarn'],
    ['--deploy-mode', 'cluster'],
    ...named,
    ...others,
    [scriptUri]
  ];
}

/** A step's `Args`. Under a runtime role, EMR hands them to a shell. */
export function stepArguments(
  submit: readonly string[][],
  hasRole = false
): string[] {
  return hasRole ? submit.flat().map(quote) : submit.flat();
}

/** What would not reach spark-submit as it was written, or must not be seen on the way. */
export function checkArguments(
  conf: SparkConf,
  args: readonly string[]
): Finding[] {
  const findings = Object.entries(conf).flatMap(([key, value]) =>
    checkSetting(key, value)
  );
  const length = COMMAND_RUNNER.length + args.join('').length;
  if (length > MAX_CHARACTERS) {
    findings.push({
      rule: 'arguments-too-long',
      severity: 'error',
      message: `The step's arguments have ${length} characters, and EMR takes ${MAX_CHARACTERS}. Move \`spark.sql.*\` settings into a cell with \`spark.conf.set\`, or others into the cluster's spark-defaults.`
    });
  }
  return findings;
}

/** A flag, an ARN or EMR's reference to Secrets Manager is no secret, whatever its key. */
function isSecret(key: string, value: string): boolean {
  const isHarmless =
    /^(true$|false$|arn:aws[\w-]*:[\w:/.+=@-]+$|EMR\.secret@)/i.test(value);
  return !isHarmless && holdsSecret(key, value);
}

function checkSetting(key: string, value: string): Finding[] {
  const error = (rule: string, problem: string): Finding[] => [
    { rule, severity: 'error', message: `\`${key}\` ${problem}` }
  ];
  if (isSecret(key, value)) {
    return error(
      'secret-argument',
      "holds a secret, and anyone who can list the cluster's steps can read their arguments. Remove it: give the cluster's role the access, or read the secret in a cell, from Secrets Manager."
    );
  }
  if (/\{\{|\}\}/.test(key + value)) {
    return error(
      'braces-in-argument',
      'holds `{{` or `}}`, which EMR and YARN rewrite in arguments. Put a space between the braces, or set it in a cell with `spark.conf.set`.'
    );
  }
  if (/(?![\t\r\n])\p{Cc}/u.test(key + value)) {
    return error(
      'control-character',
      'holds a control character, which EMR refuses in arguments. Remove it, or set it in a cell with `spark.conf.set`.'
    );
  }
  return [];
}
