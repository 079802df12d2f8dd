import type { SparkConf } from '../sizing/cluster';

/** The body of Livy's POST /sessions, which is what a %%configure cell holds. */
export type LivyRequest = Record<string, unknown>;

/** sparkmagic's own settings in a kernel. */
export interface KernelSettings {
  /** `session_configs`, from config.json or the last %%configure cell, which replaces them. */
  settings?: LivyRequest;
  /** `session_configs_defaults`: what those are laid over, so never lost. */
  defaults?: LivyRequest;
}

/** Where a setting sits in a request: `['queue']` or `['conf', 'spark.jars']`. */
export type SettingPath = readonly [string] | readonly ['conf', string];

/** Top-level keys that override a Spark setting (InteractiveSession.create). */
export const SPARK_KEYS = new Map([
  ['driverMemory', 'spark.driver.memory'],
  ['driverCores', 'spark.driver.cores'],
  ['executorMemory', 'spark.executor.memory'],
  ['executorCores', 'spark.executor.cores'],
  ['numExecutors', 'spark.executor.instances'],
  ['queue', 'spark.yarn.queue'],
  ['name', 'spark.app.name']
]);

/** Top-level lists that Livy joins to a Spark setting (Session.prepareConf). */
export const LIST_KEYS = new Map([
  ['jars', 'spark.jars'],
  ['pyFiles', 'spark.submit.pyFiles'],
  ['files', 'spark.files'],
  ['archives', 'spark.yarn.dist.archives']
]);

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The request as Spark gets it: the top level wins, and file lists are joined. */
export function toSparkConf(request: LivyRequest): SparkConf {
  const conf = new Map<string, string>();
  for (const [key, value] of Object.entries(confOf(request))) {
    if (isScalar(value)) {
      conf.set(key, String(value));
    }
  }
  for (const [key, sparkKey] of SPARK_KEYS) {
    if (isScalar(request[key])) {
      conf.set(sparkKey, String(request[key]));
    }
  }
  for (const [key, sparkKey] of LIST_KEYS) {
    // Livy splits a list given as text on spaces too; spark-submit does not.
    const files = [
      ...(conf.get(sparkKey)?.split(/[, ]+/) ?? []),
      ...[request[key]].flat().filter(isScalar)
    ].filter(Boolean);
    if (files.length) {
      conf.set(sparkKey, files.join(','));
    }
  }
  return Object.fromEntries(conf);
}

/** Every setting of a request, with `conf` opened up. */
export function settingsOf(request: LivyRequest): [SettingPath, unknown][] {
  return [
    ...Object.entries(request)
      .filter(([key]) => key !== 'conf')
      .map(([key, value]): [SettingPath, unknown] => [[key], value]),
    ...Object.entries(confOf(request)).map(
      ([key, value]): [SettingPath, unknown] => [['conf', key], value]
    )
  ];
}

export function valueAt(request: LivyRequest, path: SettingPath): unknown {
  return path.length === 1 ? request[path[0]] : confOf(request)[path[1]];
}

/** The places that can hold a setting, the one that wins first. */
export function placesOf(path: SettingPath): SettingPath[] {
  const name = path.at(-1);
  const twins = [...SPARK_KEYS].find(pair => pair[path.length - 1] === name);
  return twins ? [[twins[0]], ['conf', twins[1]]] : [path];
}

/** One request over another, as sparkmagic lays a cell over `session_configs_defaults`. */
export function overlay(base: LivyRequest, top: LivyRequest): LivyRequest {
  return { ...base, ...top, conf: { ...confOf(base), ...confOf(top) } };
}

function confOf(request: LivyRequest): Record<string, unknown> {
  return isObject(request.conf) ? request.conf : {};
}

function isScalar(value: unknown): value is string | number | boolean {
  return ['string', 'number', 'boolean'].includes(typeof value);
}
