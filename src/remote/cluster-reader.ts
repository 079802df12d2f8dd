import type { Fact } from '../core/fact';
import {
  type DeployMode,
  EMR_DEFAULTS,
  type SparkConf
} from '../core/sizing/cluster';
import type { EmrLayout } from '../core/sizing/emr-cluster';
import type { ClusterFacts } from '../core/sizing/facts';
import type { YarnState } from '../core/sizing/yarn-state';
import { classification, type EmrCluster } from './aws';
import { cached } from './cached';
import { layoutInFiles, readLayout, readScalingLimit } from './emr-layout';
import type { NodeFiles } from './node-files';
import type { Services } from './services';
import { readYarnConf, readYarnState } from './yarn-state';

const FIVE_MINUTES = 5 * 60_000;
/** With YARN at hand, a slow EMR API is not waited for longer than this. */
const EMR_PATIENCE_MS = 4000;
const EMR_RETRY_MS = 30_000;
const OVERHEAD_FACTOR = 'spark.yarn.executor.memoryOverheadFactor';

interface EmrAnswer {
  cluster?: EmrCluster;
  layout?: EmrLayout;
  problem?: string;
}

/** Gathers a notebook's cluster from YARN, EMR's API and the node's files. Any may be missing. */
export class ClusterReader {
  constructor(
    private readonly _services: Services,
    /** Changes when the notebook is pointed at another cluster. */
    identity: () => unknown
  ) {
    this._yarnConf = cached(
      () => readYarnConf(_services.yarn),
      FIVE_MINUTES,
      identity
    );
    // A failure is kept too, briefly: EMR's rate limit is shared by the whole account.
    this._emr = cached(
      () => this._askEmr(),
      FIVE_MINUTES,
      identity,
      ({ problem }) => (problem ? EMR_RETRY_MS : FIVE_MINUTES)
    );
  }

  async read(appId?: string | null): Promise<ClusterFacts> {
    const files = await this._services.files();
    const asked = this._emr();
    const [found, live] = await Promise.all([
      this._askYarn(files, appId),
      appId
        ? this._services.sparkProperties().catch(() => undefined)
        : undefined
    ]);
    const { cluster, layout, problem } = await (found.yarn
      ? Promise.race([asked, impatience()])
      : asked);
    const inFiles = layoutInFiles(files);
    return {
      ...found,
      deployMode: deployModeOf(files, cluster, live),
      defaults: defaultsOf(files, cluster),
      emr: layout
        ? { value: layout, source: 'EMR API' }
        : inFiles && { value: inFiles, source: 'node files' },
      emrProblem: problem
    };
  }

  private async _askYarn(
    files: NodeFiles,
    appId?: string | null
  ): Promise<Pick<ClusterFacts, 'yarn' | 'yarnProblem'>> {
    try {
      const conf = { ...files.yarn?.entries, ...(await this._yarnConf()) };
      return { yarn: await readYarnState(this._services.yarn, conf, appId) };
    } catch (error) {
      return { yarnProblem: (error as Error).message };
    }
  }

  private async _askEmr(): Promise<EmrAnswer> {
    const { aws, emrCluster } = this._services;
    const answer: EmrAnswer = {};
    try {
      if ((await aws.cluster()).id) {
        answer.cluster = await emrCluster();
        answer.layout = await readLayout(aws, answer.cluster);
        answer.layout.scalingLimit = await readScalingLimit(
          aws,
          answer.cluster
        );
      }
    } catch (error) {
      answer.problem = (error as Error).message;
    }
    return answer;
  }

  private readonly _yarnConf: () => Promise<YarnState['conf']>;
  private readonly _emr: () => Promise<EmrAnswer>;
}

function impatience(): Promise<EmrAnswer> {
  const problem = 'EMR has not answered yet.';
  return new Promise(resolve =>
    setTimeout(() => resolve({ problem }), EMR_PATIENCE_MS)
  );
}

/** Livy's setting overrides Spark's (Session.prepareConf). */
function deployModeOf(
  { livy, spark }: NodeFiles,
  cluster: EmrCluster | undefined,
  live: SparkConf | undefined
): Fact<DeployMode> {
  const ofLivy = (conf?: SparkConf): string | undefined =>
    conf?.['livy.spark.deploy-mode'] ?? conf?.['livy.spark.deployMode'];
  const key = 'spark.submit.deployMode';
  const candidates: Fact<string | undefined>[] = [
    { value: live?.[key], source: 'Spark' },
    { value: ofLivy(livy?.entries), source: 'livy.conf' },
    {
      value: ofLivy(cluster && classification(cluster, 'livy-conf')),
      source: 'EMR API'
    },
    {
      value: livy && spark && (spark.entries[key] ?? 'client'),
      source: 'spark-defaults.conf'
    }
  ];
  return (
    candidates.find(
      (fact): fact is Fact<DeployMode> =>
        fact.value === 'client' || fact.value === 'cluster'
    ) ??
      // A plan that has room for the driver is granted in either mode.
      { value: 'cluster', source: 'assumed' }
  );
}

function defaultsOf({ spark }: NodeFiles, cluster?: EmrCluster): SparkConf {
  if (spark) {
    return {
      [OVERHEAD_FACTOR]: EMR_DEFAULTS[OVERHEAD_FACTOR],
      ...spark.entries
    };
  }
  const maximize =
    cluster && classification(cluster, 'spark')?.maximizeResourceAllocation;
  return {
    ...EMR_DEFAULTS,
    ...(maximize && { 'spark.emr.maximizeResourceAllocation': maximize }),
    ...(cluster && classification(cluster, 'spark-defaults'))
  };
}
