import { checkerPlugin } from './lab/checker/plugin';
import { clusterPlugin } from './lab/cluster/plugin';
import { hostPlugin } from './lab/host/plugin';
import { jobsPlugin } from './lab/jobs/plugin';
import { sessionPlugin } from './lab/session/plugin';
import { stepPlugin } from './lab/step/plugin';

export default [
  hostPlugin,
  sessionPlugin,
  checkerPlugin,
  clusterPlugin,
  stepPlugin,
  jobsPlugin
];
