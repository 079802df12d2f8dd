import { configureCells, writeConfigure } from '../configure/cell';
import { checkFit } from '../configure/check/fit';
import type { Finding } from '../finding';
import type { Notebook } from '../notebook';
import type { Cluster, SparkConf } from '../sizing/cluster';
import { containersOf } from '../sizing/containers';
import { grantedExecutors } from '../sizing/placement';
import { plan, type Plan } from '../sizing/plan';
import { describeRefusal } from '../sizing/refusal';
import { DEFAULT_REQUEST, type Share } from '../sizing/request';

/** `plan` is ours; `maximize` leaves the sizes to EMR's maximizeResourceAllocation. */
export type SizedBy = 'notebook' | 'plan' | 'maximize';

export interface SizesOptions {
  /** As the step would find it: the notebook's session holds what it holds. */
  cluster: Cluster;
  by: SizedBy;
  share: Share;
  hasSession: boolean;
  /** The position of the `%%configure` cell in force. */
  cell?: number;
}

export interface Sizes {
  conf: SparkConf;
  /** What could be used in place of the notebook's sizes. */
  plan?: Plan;
  findings: Finding[];
}

const SIZE =
  /^spark\.((yarn\.)?(driver|executor)\.(memory|cores|instances)|dynamicAllocation\.\w+Executors)/;
/** They shape the output's files, so the notebook's own stand. */
const PARTITIONS = /^spark\.(sql\.shuffle\.partitions|default\.parallelism)$/;

/** Sizes a step, or checks the notebook's sizes, for a driver that runs on the cluster. */
export function sizeStep(session: SparkConf, options: SizesOptions): Sizes {
  const { by, share } = options;
  const cluster: Cluster = { ...options.cluster, deployMode: 'cluster' };
  const only = (wanted: (key: string) => boolean): SparkConf =>
    Object.fromEntries(Object.entries(session).filter(([key]) => wanted(key)));
  if (by === 'maximize') {
    return { conf: only(key => !SIZE.test(key)), findings: [] };
  }

  const overrides = only(key => PARTITIONS.test(key));
  const planned = plan(cluster, {
    ...DEFAULT_REQUEST,
    share,
    kept: session,
    overrides
  });
  const offer = 'refused' in planned ? undefined : planned;
  if (by === 'plan' && offer) {
    const conf = { ...only(key => !offer.remove.includes(key)), ...offer.conf };
    return { conf, plan: offer, findings: [] };
  }

  const findings = checkSizes(session, cluster, options);
  if ('refused' in planned && by === 'plan') {
    const message = `The notebook's own sizes are used. ${describeRefusal(planned)}`;
    findings.push({ rule: 'no-plan', severity: 'warning', message });
  } else if (offer && !Object.keys(session).some(key => SIZE.test(key))) {
    const message =
      "The notebook sets no sizes, so the step gets the cluster's defaults.";
    findings.push({ rule: 'no-sizes', severity: 'info', message });
  }
  return { conf: session, plan: offer, findings };
}

function checkSizes(
  conf: SparkConf,
  cluster: Cluster,
  { hasSession, cell }: SizesOptions
): Finding[] {
  // The sizes may come from the kernel's settings, so they are checked as a cell of their own.
  const source = writeConfigure({ conf });
  const notebook: Notebook = {
    kernelName: 'pysparkkernel',
    cells: [{ id: '', type: 'code', source, tags: [], executionCount: null }]
  };
  const findings: Finding[] = checkFit(configureCells(notebook)[0], cluster)
    .filter(({ rule, severity }) => rule !== 'no-room' || severity === 'error')
    .map(({ rule, severity, message }) => ({ rule, severity, message, cell }));
  const fits = findings.every(({ severity }) => severity !== 'error');
  if (fits && !grantedExecutors(cluster, containersOf(cluster, conf))) {
    findings.push({
      rule: hasSession ? 'session-in-the-way' : 'no-room',
      severity: 'warning',
      message: hasSession
        ? "Beside this notebook's live session, YARN has no room for the step's driver and an executor, so the step would wait."
        : "YARN has no room for the step's driver and an executor now, so the step would wait."
    });
  }
  return findings;
}
