import type { Carrier } from './probe';

/** Chosen keys from the primary node's files. A file that cannot be read is absent. */
export interface NodeFiles {
  livy?: NodeFile<Record<string, string>>;
  /** spark-defaults.conf */
  spark?: NodeFile<Record<string, string>>;
  /** yarn-site.xml */
  yarn?: NodeFile<Record<string, string>>;
  jobFlow?: NodeFile<{
    jobFlowId?: string;
    masterInstanceType?: string;
    instanceGroups?: unknown;
  }>;
  /** extraInstanceData.json */
  instance?: NodeFile<{
    jobFlowId?: string;
    region?: string;
    releaseLabel?: string;
  }>;
}

interface NodeFile<T> {
  entries: T;
  /** Epoch ms on our clock. */
  modifiedAt: number;
}

const WANTED: Record<keyof NodeFiles, string> = {
  livy: 'livy\\.(server\\.session\\.|spark\\.(master|deploy)|repl\\.enable)',
  spark:
    'spark\\.(master|submit\\.|(driver|executor|yarn\\.(am|executor|driver))\\.(\\w*[mM]emory|\\w*[cC]ores|instances|pyspark\\.|maxResultSize)|yarn\\.(queue|hetero|isPython|\\w+\\.nodeLabel)|dynamicAllocation\\.|memory\\.|task\\.cpus|emr\\.|shuffle\\.service|default\\.|sql\\.(shuffle|adaptive|catalogImpl))',
  yarn: 'yarn\\.(http\\.policy|resourcemanager\\.(hostname|webapp\\.(https\\.)?address)|scheduler\\.m|node-labels\\.)',
  jobFlow: '(jobFlowId|masterInstanceType|instanceGroups)$',
  instance: '(jobFlowId|region|releaseLabel)$'
};

/** Empty unless the kernel runs on the same machine as the attached Livy. */
export async function readNodeFiles(
  carrier: Carrier,
  sessionName: string | undefined
): Promise<NodeFiles> {
  const args = { wanted: WANTED, name: sessionName };
  const reply = await carrier.call('The kernel', 'files', args);
  const files = reply as Record<string, { entries: object; age: number }>;
  return Object.fromEntries(
    Object.entries(files).map(([name, { entries, age }]) => [
      name,
      { entries, modifiedAt: Date.now() - age * 1000 }
    ])
  );
}
