import { isOn, MIN_HEAP } from '../../sizing/containers';
import {
  formatMemory,
  parseCount,
  parseMemory,
  parseTypedMemory
} from '../../sizing/memory';
import type { DeployMode } from '../../sizing/cluster';
import type { Checker } from './checker';

export const INSTANCES = 'spark.executor.instances';
export const MIN = 'spark.dynamicAllocation.minExecutors';
const INITIAL = 'spark.dynamicAllocation.initialExecutors';
export const MAX = 'spark.dynamicAllocation.maxExecutors';
export const DYNAMIC = 'spark.dynamicAllocation.enabled';

const HEAP = /^spark\.(executor|driver)\.memory$/;
const IN_MIB =
  /^spark\.((yarn\.)?(executor|driver|am)\.memoryOverhead|yarn\.am\.memory|executor\.pyspark\.memory)$/;
const IN_BYTES = /^spark\.(memory\.offHeap\.size|driver\.maxResultSize)$/;
const AT_LEAST_ONE =
  /^spark\.((executor|driver)\.cores|task\.cpus|default\.parallelism|sql\.shuffle\.partitions|dynamicAllocation\.maxExecutors)$/;
const SWITCH =
  /^spark\.(dynamicAllocation|memory\.offHeap|shuffle\.service|sql\.adaptive)\.enabled$/;
/** UnifiedMemoryManager.getMaxMemory. */
const LEAST_HEAP = 450;

/** What Spark refuses on any cluster. */
export function checkValues(checker: Checker, deployMode?: DeployMode): void {
  for (const [key, text] of Object.entries(checker.own)) {
    const error = (rule: string, message: string): void =>
      checker.report(
        'error',
        rule,
        checker.find(key),
        `${checker.nameOf(key)} ${message}`
      );
    const least = AT_LEAST_ONE.test(key)
      ? 1
      : [INSTANCES, MIN, INITIAL].includes(key)
        ? 0
        : undefined;
    if (HEAP.test(key) || IN_MIB.test(key) || IN_BYTES.test(key)) {
      checkMemory(checker, key, deployMode);
    } else if (
      least !== undefined &&
      !(/^\d+$/.test(text.trim()) && Number(text) >= least)
    ) {
      error('count', `must be a whole number, ${least} or more.`);
    } else if (SWITCH.test(key) && !/^(true|false)$/i.test(text.trim())) {
      error('switch', 'must be `true` or `false`.');
    } else if (
      key === 'spark.executor.extraJavaOptions' &&
      text.includes('-Xmx')
    ) {
      error('java-heap', 'may not hold `-Xmx`. Set `executorMemory`.');
    }
  }
  const { own, conf } = checker;
  const cpus = parseCount(own['spark.task.cpus'] ?? '') ?? 0;
  if (cpus > (parseCount(conf['spark.executor.cores'] ?? '') || Infinity)) {
    checker.report(
      'error',
      'task-cpus',
      checker.find('spark.task.cpus'),
      `A task needs ${cpus} cores, more than an executor has.`,
      checker.set('spark.executor.cores', cpus, `Give executors ${cpus} cores`)
    );
  }
  const offHeap = 'spark.memory.offHeap';
  if (
    isOn(own, `${offHeap}.enabled`) &&
    parseMemory(conf[`${offHeap}.size`] ?? '0') === 0
  ) {
    checker.report(
      'error',
      'off-heap',
      checker.find(`${offHeap}.enabled`),
      `Off-heap memory is on, so \`${offHeap}.size\` must be set, to \`1M\` or more.`
    );
  }
  if (isOn(conf, DYNAMIC)) {
    checkAllocation(checker);
  }
}

function checkMemory(
  checker: Checker,
  key: string,
  deployMode?: DeployMode
): void {
  const text = checker.own[key].trim();
  const name = checker.nameOf(key);
  const at = checker.find(key);
  const size = parseMemory(text, IN_BYTES.test(key) ? 'b' : 'm');
  const isDriver = key === 'spark.driver.memory';
  if (size === undefined) {
    const meant = parseTypedMemory(text);
    const fix = meant ? checker.set(key, formatMemory(meant)) : undefined;
    checker.report(
      'error',
      'memory-syntax',
      at,
      `Spark cannot read ${name}. It takes a whole number and a unit, with no space, such as \`4G\` or \`1536M\`.`,
      fix
    );
  } else if (
    /^\d+$/.test(text) &&
    (HEAP.test(key) || (IN_BYTES.test(key) && size === 0 && Number(text) > 0))
  ) {
    // In cluster mode only YARN's client reads the driver's, and it reads MiB.
    const starts = isDriver
      ? deployMode === 'cluster'
      : key.endsWith('ResultSize') ||
        (IN_BYTES.test(key) &&
          !isOn(checker.conf, 'spark.memory.offHeap.enabled'));
    const amount = Number(text);
    const meant =
      amount < LEAST_HEAP
        ? amount * 1024
        : amount < 2 ** 24
          ? amount
          : Math.floor(amount / 2 ** 20);
    checker.report(
      starts ? 'warning' : 'error',
      'memory-unit',
      at,
      `${name} has no unit, so ${starts ? 'it may be read as bytes' : 'it is read as bytes and the session cannot start'}.`,
      checker.set(key, formatMemory(meant))
    );
  } else if (HEAP.test(key) && size < (isDriver ? MIN_HEAP : LEAST_HEAP)) {
    checker.report(
      size < LEAST_HEAP ? 'error' : 'warning',
      'small-heap',
      at,
      `${name} is too small: Spark needs ${LEAST_HEAP} MiB of usable heap.`,
      checker.set(key, formatMemory(MIN_HEAP))
    );
  }
}

/** Utils.getDynamicAllocationInitialExecutors: a session starts with the largest of three. */
export function startingCount({ conf }: Checker): {
  key: string;
  count: number;
} {
  const keys = isOn(conf, DYNAMIC) ? [MIN, INITIAL, INSTANCES] : [INSTANCES];
  return keys
    .map(key => ({ key, count: parseCount(conf[key] ?? '') ?? 0 }))
    .reduce((most, next) => (next.count > most.count ? next : most));
}

function checkAllocation(checker: Checker): void {
  const { own, conf } = checker;
  const { key, count } = startingCount(checker);
  const max = parseCount(conf[MAX] ?? '');
  const instances = parseCount(own[INSTANCES] ?? '');
  if (max && count > max && (key in own || MAX in own)) {
    checker.report(
      'error',
      'allocation-conflict',
      checker.find(key, MAX),
      `${checker.nameOf(key)} is ${count}, above the ${max} of \`${MAX}\`, and Spark refuses that under dynamic allocation.`,
      checker.set(key, max)
    );
  } else if (instances && !(MAX in conf)) {
    checker.report(
      'warning',
      'not-a-cap',
      checker.find(INSTANCES),
      `Under dynamic allocation, which EMR turns on, ${checker.nameOf(INSTANCES)} is only the starting count: the session can grow to fill the cluster. \`${MAX}\` is the cap.`,
      checker.set(MAX, count, `Cap it at ${count}`)
    );
  } else if (INITIAL in own && key === MIN && count > Number(own[INITIAL])) {
    checker.report(
      'warning',
      'allocation-conflict',
      checker.find(INITIAL),
      `This is below \`${MIN}\`, so the session starts with ${count}.`,
      checker.set(INITIAL, count)
    );
  }
}
