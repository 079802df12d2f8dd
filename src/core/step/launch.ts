import { configureCells } from '../configure/cell';
import {
  type KernelSettings,
  overlay,
  toSparkConf
} from '../configure/request';
import type { Finding } from '../finding';
import type { Notebook } from '../notebook';
import type { SparkConf } from '../sizing/cluster';
import { checkArguments, sparkSubmit, stepArguments } from './arguments';
import type { Conversion } from './convert/types';
import {
  overriddenSettings,
  stepConf,
  type StepConfOptions
} from './step-conf';

export interface LaunchOptions extends StepConfOptions {
  scriptUri: string;
  /** Whether the step runs under a runtime role. */
  hasRole?: boolean;
}

/** How a script is started. */
export interface Launch {
  conf: SparkConf;
  /** The spark-submit command, an option at a time. */
  submit: string[][];
  args: string[];
  findings: Finding[];
}

/** What sparkmagic would ask Livy for: a `%%configure` cell replaces the settings, but not the defaults. */
export function sessionConf(
  notebook: Notebook,
  { configure }: Conversion,
  { settings = {}, defaults = {} }: KernelSettings = {}
): SparkConf {
  // Once a cell has run, the kernel's settings are that cell's, even if it is left out.
  const hasCell = configureCells(notebook).length > 0;
  return toSparkConf(overlay(defaults, hasCell ? configure.request : settings));
}

/** @param session The session's settings, where they are not simply the `%%configure` cell's. */
export function launchOf(
  { configure }: Conversion,
  options: LaunchOptions,
  session: SparkConf = toSparkConf(configure.request)
): Launch {
  const conf = stepConf(session, options);
  const submit = sparkSubmit(conf, options.scriptUri);
  const args = stepArguments(submit, options.hasRole);
  const findings = [
    ...checkArguments(conf, args),
    ...overriddenSettings(session)
  ];
  if (configure.request.proxyUser) {
    findings.push({
      rule: 'proxy-user',
      severity: 'warning',
      message:
        '`proxyUser` is left out: a notebook does not choose who the step runs as, so its access to data may differ.'
    });
  }
  return {
    conf,
    submit,
    args,
    findings: findings.map(finding => ({ ...finding, cell: configure.cell }))
  };
}
