import * as v from 'valibot';

import type { Fact } from '../core/fact';
import type { Application } from '../core/session/types';
import { webUrl } from '../core/session/yarn-address';
import type { Carrier } from './probe';
import { parseReply, RemoteError } from './remote-error';

const LOG_TAIL_BYTES = 128 * 1024;
const text = v.nullish(v.string(), '');
const count = v.nullish(v.number(), 0);
const App = v.object({
  id: v.string(),
  state: v.string(),
  name: text,
  user: text,
  queue: text,
  finalStatus: text,
  diagnostics: text,
  applicationTags: text,
  allocatedMB: count,
  allocatedVCores: count,
  runningContainers: count,
  startedTime: count,
  elapsedTime: count,
  finishedTime: count,
  trackingUrl: v.optional(v.string()),
  amContainerLogs: v.optional(v.string())
});
const Apps = v.object({
  apps: v.nullish(v.object({ app: v.optional(v.array(App)) }))
});
const Environment = v.object({
  sparkProperties: v.array(v.tuple([v.string(), v.string()]))
});

/** YARN's ResourceManager and NodeManagers, and Spark behind their proxy. */
export class Yarn {
  constructor(
    private readonly _carrier: Carrier,
    readonly addresses: () => Promise<Fact<string[]> | undefined>
  ) {}

  /** `path` is under the ResourceManager's root, such as `ws/v1/cluster/nodes`. */
  async request<T>(
    path: string,
    schema: v.GenericSchema<unknown, T>,
    options: { method?: 'PUT'; body?: object } = {}
  ): Promise<T> {
    return parseReply('YARN', schema, await this._send('YARN', path, options));
  }

  /** `path` is under a running application's REST API, such as `jobs`. */
  spark(appId: string, path: string): Promise<unknown> {
    const id = encodeURIComponent(appId);
    // With security on, the proxy otherwise answers all but the owner with a warning page.
    const approved = `${path.includes('?') ? '&' : '?'}proxyapproved=true`;
    const base = `proxy/${id}/api/v1/applications/${id}`;
    return this._send('Spark', `${base}/${path}${approved}`, {});
  }

  /** The settings that a running application started with. */
  async sparkProperties(appId: string): Promise<Record<string, string>> {
    const reply = await this.spark(appId, 'environment');
    const { sparkProperties } = parseReply('Spark', Environment, reply);
    return Object.fromEntries(sparkProperties);
  }

  async application(id: string): Promise<Application> {
    const path = `ws/v1/cluster/apps/${encodeURIComponent(id)}`;
    return (await this.request(path, v.object({ app: App }))).app;
  }

  /** `filter` holds YARN's own parameters, such as `states` or `applicationTags`. */
  async applications(filter: Record<string, string>): Promise<Application[]> {
    const query = new URLSearchParams({
      ...filter,
      deSelects: 'resourceRequests'
    });
    const { apps } = await this.request(`ws/v1/cluster/apps?${query}`, Apps);
    return apps?.app ?? [];
  }

  /** The end of the application master's output: the driver's, in cluster mode. */
  async masterLog(
    { amContainerLogs }: Application,
    file: 'stdout' | 'stderr'
  ): Promise<string> {
    const page = webUrl(amContainerLogs);
    const container = page?.pathname.match(/container_\w+/)?.[0];
    if (!page || !container) {
      const detail = 'the application has no container yet';
      throw new RemoteError('YARN', { kind: 'missing', detail });
    }
    const url = `${page.origin}/ws/v1/node/containers/${container}/logs/${file}?size=-${LOG_TAIL_BYTES}`;
    const args = { url, tail: 2 * LOG_TAIL_BYTES };
    const reply = (await this._carrier.call('YARN', 'http', args)) as string;
    // LogToolUtils.outputContainerLog frames the text with a header and a footer.
    const start = reply.match(/^LogContents:\r?\n/m);
    const end = reply.lastIndexOf('\nEnd of LogType:');
    return start
      ? reply.slice(start.index! + start[0].length, end < 0 ? undefined : end)
      : reply;
  }

  private async _send(
    service: 'YARN' | 'Spark',
    path: string,
    options: object
  ): Promise<unknown> {
    const addresses = (await this.addresses())?.value ?? [];
    let failure = new RemoteError(service, {
      kind: 'missing',
      detail:
        'no YARN is known for this endpoint. If it has one, give its address in Settings'
    });
    // A standby redirects to the active one, so any that answers will do.
    for (const address of addresses) {
      try {
        const args = { url: `${address}/${path}`, ...options };
        return await this._carrier.call(service, 'http', args);
      } catch (error) {
        if (!(error instanceof RemoteError && error.neverSent)) {
          throw error;
        }
        failure = error;
      }
    }
    throw failure;
  }
}
