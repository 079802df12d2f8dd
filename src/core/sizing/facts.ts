import type { Fact } from '../fact';
import type { Cluster, DeployMode, SparkConf } from './cluster';
import { clusterFromEmr, type EmrLayout, withEmr } from './emr-cluster';
import { clusterFromYarn, type Newcomer } from './yarn-cluster';
import type { YarnState } from './yarn-state';

/** All that could be read of a notebook's cluster. */
export interface ClusterFacts {
  deployMode: Fact<DeployMode>;
  defaults: SparkConf;
  yarn?: YarnState;
  emr?: Fact<EmrLayout>;
  /** Why there is no `yarn`. */
  yarnProblem?: string;
  /** Why EMR's API did not tell all, on a cluster whose id is known. */
  emrProblem?: string;
}

/** The cluster from YARN if it answered, else from EMR's API. */
export function clusterFromFacts(
  { yarn, emr }: ClusterFacts,
  newcomer: Newcomer
): Fact<Cluster> | undefined {
  if (yarn) {
    const cluster = clusterFromYarn(yarn, newcomer);
    return {
      value: emr ? withEmr(cluster, emr.value) : cluster,
      source: 'YARN'
    };
  }
  if (emr?.source !== 'EMR API') {
    return undefined;
  }
  const { deployMode, defaults } = newcomer;
  const cluster = { ...clusterFromEmr(emr.value, deployMode), defaults };
  return { value: withEmr(cluster, emr.value), source: emr.source };
}
