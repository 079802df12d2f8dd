import { hostPlugin } from './lab/host/plugin';

export default [hostPlugin];
