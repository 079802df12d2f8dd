import { useCluster } from '../../sandbox/cluster';

/** Holds a cluster for the whole run, so that it outlives a failed worker. */
export default async function globalSetup(): Promise<() => Promise<void>> {
  return (await useCluster()).release;
}
