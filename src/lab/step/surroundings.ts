import type { Fact } from '../../core/fact';
import { isAlive } from '../../core/session/types';
import type { Cluster } from '../../core/sizing/cluster';
import { ClusterDescription } from '../../core/step/cluster-template';
import { classification } from '../../remote/aws';
import { parseReply } from '../../remote/remote-error';
import { ClusterSource } from '../cluster/cluster-source';
import type { SparkNotebook } from '../host/spark-notebook';

/** What each notebook's last session showed. It outlasts a session that is stopped to make room. */
const catalogs = new WeakMap<SparkNotebook, string>();

export async function describeCluster({
  services
}: SparkNotebook): Promise<ClusterDescription> {
  return parseReply('EMR', ClusterDescription, await services.emrCluster());
}

/** The cluster as a step finds it: the notebook's session keeps what it holds. */
export async function readCluster(notebook: SparkNotebook): Promise<Cluster> {
  const query = { deployMode: 'cluster', keepSession: true } as const;
  return (await ClusterSource.of(notebook).load(query)).value;
}

/** Whether a Livy batch is sure to run in cluster mode. Known after `readCluster`. */
export function runsBatchesOnCluster(notebook: SparkNotebook): boolean {
  const mode = ClusterSource.of(notebook).facts?.deployMode;
  // A session shows Livy's own mode, unless it asked for one itself.
  const asked = JSON.stringify(notebook.session?.request ?? {}).includes(
    'spark.submit.deployMode'
  );
  return (
    mode?.value === 'cluster' &&
    mode.source !== 'assumed' &&
    !(mode.source === 'Spark' && asked)
  );
}

/** The catalog that the notebook's sessions get, which Livy chooses (InteractiveSession.prepareBuilderProp). */
export async function readCatalog(
  notebook: SparkNotebook
): Promise<Fact<string> | undefined> {
  const { services, session } = notebook;
  const unknown = (): undefined => undefined;
  const [live, files, cluster] = await Promise.all([
    isAlive(session) && session.appId
      ? services.sparkProperties().catch(unknown)
      : undefined,
    services.files().catch(unknown),
    services.emrCluster().catch(unknown)
  ]);
  if (live) {
    catalogs.set(
      notebook,
      live['spark.sql.catalogImplementation'] ?? 'in-memory'
    );
  }
  const seen = catalogs.get(notebook);
  if (seen) {
    return { value: seen, source: 'Spark' };
  }
  const livy =
    files?.livy?.entries ?? (cluster && classification(cluster, 'livy-conf'));
  const hive = livy?.['livy.repl.enable-hive-context']?.trim().toLowerCase();
  const source = files?.livy ? 'livy.conf' : 'EMR API';
  return hive
    ? { value: hive === 'true' ? 'hive' : 'in-memory', source }
    : undefined;
}
