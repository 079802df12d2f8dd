import * as v from 'valibot';

import type { LivySession } from '../core/session/types';
import type { Carrier } from './probe';
import { parseReply } from './remote-error';

const MAX_LISTED = 1000;
const text = v.nullish(v.string());
const SessionList = v.object({
  sessions: v.array(
    v.object({
      id: v.number(),
      state: v.string(),
      name: text,
      appId: text,
      owner: text,
      proxyUser: text
    })
  )
});

/** The attached Livy. `sessionName` picks the endpoint in plain IPython. */
export class Livy {
  constructor(
    private readonly _carrier: Carrier,
    private readonly _sessionName: () => string | undefined
  ) {}

  async request<T>(
    path: string,
    schema: v.GenericSchema<unknown, T>,
    options: { method?: 'POST' | 'DELETE'; body?: object } = {}
  ): Promise<T> {
    const args = { name: this._sessionName(), path, ...options };
    const reply = await this._carrier.call('Livy', 'livy', args);
    return parseReply('Livy', schema, reply);
  }

  async sessions(): Promise<LivySession[]> {
    const path = `sessions?size=${MAX_LISTED}`;
    return (await this.request(path, SessionList)).sessions;
  }

  /** Such as `0.7.1-incubating`. */
  async version(): Promise<string> {
    const schema = v.object({ version: v.string() });
    return (await this.request('version', schema)).version;
  }

  async delete(id: number): Promise<void> {
    await this.request(`sessions/${id}`, v.unknown(), { method: 'DELETE' });
  }
}
