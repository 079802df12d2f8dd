import type { KernelSettings } from '../configure/request';
import { worstFirst } from '../finding';
import { InputError } from '../input-error';
import type { Notebook } from '../notebook';
import type { Cluster } from '../sizing/cluster';
import {
  clusterOf,
  findInstanceType,
  MAX_NODES
} from '../sizing/instance-types';
import { parseCount } from '../sizing/memory';
import type { Plan } from '../sizing/plan';
import type { ClusterTemplate } from './cluster-template';
import {
  type Conversion,
  convert,
  type ConvertOptions,
  type ReadCache,
  type StepFinding
} from './convert';
import { addStepsExport, type Export, type StepSpec } from './export';
import { type Launch, launchOf, sessionConf } from './launch';
import { type Names, namesOf, titleOf } from './names';
import { createClusterExport, type NewCluster } from './new-cluster';
import { checkNewCluster } from './new-cluster-checks';
import { s3Join, sparkFileUri } from './s3';
import { type SizedBy, sizeStep } from './sizes';

export type Target = 'step' | 'new-cluster' | 'batch';

/** What the user chose, as typed. None of it comes from the notebook. */
export interface Choices extends Omit<ConvertOptions, 'name' | 'catalog'> {
  target: Target;
  uploadUri: string;
  /** By default, a new cluster's step is planned and this cluster's is not. */
  usePlan?: boolean;
  newCluster?: Omit<NewCluster, 'count'> & { nodes: string };
}

/** What is known of the kernel and its cluster. Any of it may be missing. */
export interface Surroundings {
  path: string;
  /** Makes this submission's names unique. */
  id: string;
  role?: string;
  kernel?: KernelSettings;
  catalog?: string;
  hasSession?: boolean;
  clusterId?: string;
  region?: string;
  cluster?: Cluster;
  template?: ClusterTemplate;
  cache?: ReadCache;
}

export interface Review {
  notebook: Notebook;
  conversion: Conversion;
  names: Names;
  launch: Launch;
  step: StepSpec;
  /** Undefined until a usable one is given. */
  uploadUri?: string;
  plan?: Plan;
  usesPlan: boolean;
  findings: StepFinding[];
  isBlocked: boolean;
  /** The AWS CLI's way to the same end. */
  export?: Export;
}

/** Everything that a submission would send, and what stands in its way. */
export function review(
  notebook: Notebook,
  choices: Choices,
  around: Surroundings
): Review {
  const { path, role, catalog, region } = around;
  const findings: StepFinding[] = [];
  const typed = <T>(rule: string, read: () => T): T | undefined => {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof InputError)) {
        throw error;
      }
      findings.push({ rule, severity: 'error', message: error.message });
      return undefined;
    }
  };

  const names = namesOf(path, around.id);
  const uploadUri = typed('upload', () => readUploadUri(choices.uploadUri));
  const scriptUri = uploadUri ? s3Join(uploadUri, names.script) : names.script;
  const packed = choices.environment?.trim();
  const environment = packed
    ? typed('environment', () => sparkFileUri(packed))
    : undefined;
  const name = path.slice(path.lastIndexOf('/') + 1);
  const conversion = convert(
    notebook,
    {
      ...choices,
      name,
      environment,
      catalog
    },
    around.cache
  );

  const isNew = choices.target === 'new-cluster';
  const shape = choices.newCluster;
  const newCluster =
    isNew && shape
      ? typed('new-cluster', () => readNewCluster(shape))
      : undefined;
  const cluster = isNew
    ? newCluster && idleCluster(newCluster, findings)
    : around.cluster;
  const planned: SizedBy = (choices.usePlan ?? isNew) ? 'plan' : 'notebook';
  const by = newCluster?.maximizeResourceAllocation ? 'maximize' : planned;
  const session = sessionConf(notebook, conversion, around.kernel);
  const sizes =
    cluster &&
    sizeStep(session, {
      cluster,
      by,
      share: isNew ? 100 : 'fair',
      hasSession: !isNew && !!around.hasSession,
      cell: conversion.configure.cell
    });

  const options = {
    name: titleOf(path),
    tag: names.tag,
    catalog,
    environment,
    scriptUri,
    hasRole: !!role
  };
  const launch = launchOf(conversion, options, sizes?.conf ?? session);
  const step = {
    name: names.step,
    args: launch.args,
    script: conversion.script,
    scriptUri,
    role
  };
  findings.push(
    ...conversion.findings,
    ...launch.findings,
    ...(sizes?.findings ?? [])
  );

  const { template, clusterId } = around;
  if (isNew && template) {
    findings.push(...checkNewCluster(conversion.writes, launch.conf, template));
  }
  const isBlocked = findings.some(({ severity }) => severity === 'error');
  let exported: Export | undefined;
  if (!isBlocked && uploadUri) {
    exported = isNew
      ? newCluster &&
        template &&
        createClusterExport(step, template, newCluster, { region, uploadUri })
      : addStepsExport(step, { id: clusterId ?? 'CLUSTER_ID', region });
  }
  return {
    notebook,
    conversion,
    names,
    launch,
    step,
    uploadUri,
    plan: sizes?.plan,
    usesPlan: by === 'plan' && !!sizes?.plan,
    findings: worstFirst(findings),
    isBlocked,
    export: exported
  };
}

function readUploadUri(typed: string): string {
  if (!typed.trim()) {
    throw new InputError(
      'Give an S3 folder to upload the script to. The kernel must be able to write there, and the cluster to read.'
    );
  }
  return sparkFileUri(typed);
}

function readNewCluster(typed: NonNullable<Choices['newCluster']>): NewCluster {
  const count = parseCount(typed.nodes) ?? 0;
  const instanceType = typed.instanceType.trim().toLowerCase();
  if (!/^[a-z][\w-]*\.[\w-]+$/.test(instanceType)) {
    throw new InputError('Give an instance type, such as `m5.xlarge`.');
  }
  if (count < 1 || count > MAX_NODES) {
    throw new InputError(`Give a number of core nodes from 1 to ${MAX_NODES}.`);
  }
  return { ...typed, instanceType, count };
}

function idleCluster(
  choice: NewCluster,
  findings: StepFinding[]
): Cluster | undefined {
  const type = findInstanceType(choice.instanceType);
  if (!type) {
    findings.push({
      rule: 'unknown-type',
      severity: 'warning',
      message: `\`${choice.instanceType}\` is not in the table of instance types, so the step's sizes are neither planned nor checked for it.`
    });
    return undefined;
  }
  const cluster = clusterOf([{ type, count: choice.count }], 'cluster');
  return { ...cluster, countsCores: choice.dominantResourceCalculator };
}
