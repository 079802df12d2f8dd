import * as v from 'valibot';

import { SECOND } from '../core/duration';
import type { Report, Run } from '../core/step/run';
import type { Livy } from './livy';
import { markRefusal, type RunOwner } from './run-owner';

const MAX_LISTED = 1000;

const Batch = v.object({
  id: v.number(),
  name: v.nullish(v.string()),
  state: v.string(),
  appId: v.nullish(v.string()),
  log: v.nullish(v.array(v.string()), [])
});
const BatchList = v.object({ sessions: v.array(Batch) });

const STATES = new Map<string, Report['state']>([
  ['not_started', 'pending'],
  ['starting', 'pending'],
  ['success', 'completed'],
  ['error', 'failed'],
  ['dead', 'failed'],
  ['killed', 'cancelled']
]);

/** The attached Livy's batches. */
export class Batches implements RunOwner {
  constructor(private readonly _livy: Livy) {}

  readonly interval = 5 * SECOND;

  async add(body: object): Promise<string> {
    const { id } = await this._livy
      .request('batches', Batch, { method: 'POST', body })
      .catch(markRefusal);
    return String(id);
  }

  /** By name, since Livy reuses ids after a restart. */
  async reports(runs: readonly Run[]): Promise<(Report | null)[]> {
    const path = `batches?size=${MAX_LISTED}`;
    const { sessions } = await this._livy.request(path, BatchList);
    return runs.map(({ tag }) => {
      const batch = sessions.find(({ name }) => name?.includes(tag));
      const state = STATES.get(batch?.state ?? '') ?? 'running';
      return batch
        ? {
            id: String(batch.id),
            state,
            applicationId: batch.appId ?? undefined,
            reason: state === 'failed' ? batch.log.join('\n') : undefined
          }
        : null;
    });
  }

  async cancel(run: Run): Promise<void> {
    const [batch] = await this.reports([run]);
    if (batch) {
      const options = { method: 'DELETE' } as const;
      await this._livy.request(`batches/${batch.id}`, v.unknown(), options);
    }
  }
}
