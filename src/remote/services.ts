import { MINUTE } from '../core/duration';
import type { Fact } from '../core/fact';
import type { Session } from '../core/session/types';
import { yarnAddresses } from '../core/session/yarn-address';
import {
  Aws,
  type ClusterAddress,
  describeCluster,
  type EmrCluster
} from './aws';
import { cached } from './cached';
import { Livy } from './livy';
import { type NodeFiles, readNodeFiles } from './node-files';
import type { Carrier } from './probe';
import { Yarn } from './yarn';

export interface Attachment {
  endpoint?: string;
  session?: Session;
  settings: { yarnUrl: string; clusterId: string; region: string };
}

/** The clients of the cluster that a notebook is attached to, and how each is found. */
export class Services {
  constructor(
    carrier: Carrier,
    private readonly _attachment: () => Attachment
  ) {
    const name = (): string | undefined => _attachment().session?.name;
    const endpoint = (): unknown => _attachment().endpoint;
    this.livy = new Livy(carrier, name);
    this.yarn = new Yarn(carrier, () => this._findYarn());
    this.aws = new Aws(carrier, () => this._findCluster());
    this.files = cached(() => readNodeFiles(carrier, name()), MINUTE, endpoint);
    // EMR's rate limit is shared by the whole account.
    this.emrCluster = cached(
      () => describeCluster(this.aws),
      10 * MINUTE,
      () => JSON.stringify([endpoint(), _attachment().settings])
    );
    const appId = (): string => _attachment().session?.appId ?? '';
    this.sparkProperties = cached(
      () => this.yarn.sparkProperties(appId()),
      Infinity,
      appId
    );
  }

  readonly livy: Livy;
  readonly yarn: Yarn;
  readonly aws: Aws;
  readonly files: () => Promise<NodeFiles>;
  readonly emrCluster: () => Promise<EmrCluster>;
  /** The live session's effective settings. */
  readonly sparkProperties: () => Promise<Record<string, string>>;

  private async _findYarn(): Promise<Fact<string[]> | undefined> {
    const { settings, session, endpoint } = this._attachment();
    return yarnAddresses({
      setting: settings.yarnUrl,
      yarnSite: (await this.files()).yarn?.entries,
      sparkUiUrl: session?.reply?.appInfo?.sparkUiUrl,
      livyUrl: endpoint
    });
  }

  private async _findCluster(): Promise<ClusterAddress> {
    const { settings } = this._attachment();
    const { instance, jobFlow } = await this.files();
    const typed = settings.clusterId.trim();
    const found = instance?.entries.jobFlowId ?? jobFlow?.entries.jobFlowId;
    const region =
      settings.region.trim().toLowerCase() || instance?.entries.region;
    if (typed) {
      const value = typed.toUpperCase().replace(/^J-/, 'j-');
      return { id: { value, source: 'your setting' }, region };
    }
    return {
      id: found ? { value: found, source: 'node files' } : undefined,
      region
    };
  }
}
