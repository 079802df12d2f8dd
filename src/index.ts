import { checkerPlugin } from './lab/checker/plugin';
import { clusterPlugin } from './lab/cluster/plugin';
import { hostPlugin } from './lab/host/plugin';

export default [hostPlugin, checkerPlugin, clusterPlugin];
