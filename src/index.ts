import { clusterPlugin } from './lab/cluster/plugin';
import { hostPlugin } from './lab/host/plugin';

export default [hostPlugin, clusterPlugin];
