import type { Load } from './allocation';

/** The chart's width, in changes. Time between changes costs nothing. */
const KEPT_SAMPLES = 200;

export interface Sample {
  /** Epoch ms. */
  at: number;
  executors: number;
  /** The executors that the backlog needs. */
  needed: number;
}

/** Executors over time, against what the backlog needs. */
export class Timeline {
  /** One for each change, oldest first. */
  readonly samples: Sample[] = [];
  /** When it was last told anything. */
  until = 0;

  /** `worked` is whether a job ran since the last sample, however briefly. */
  add(sample: Sample, worked: boolean): void {
    const { at, executors, needed } = sample;
    const last = this.samples.at(-1);
    if (last?.executors !== executors || !last.needed !== !needed) {
      this._steadySince = at;
    }
    if (!last || last.needed || needed || worked) {
      this._idleSince = at;
    }
    if (last?.executors !== executors || last.needed !== needed) {
      this.samples.push(sample);
      this.samples.splice(0, this.samples.length - KEPT_SAMPLES);
    }
    this.until = at;
  }

  get durations(): Pick<Load, 'steadySeconds' | 'idleSeconds'> {
    return {
      steadySeconds: (this.until - this._steadySince) / 1000,
      idleSeconds: (this.until - this._idleSince) / 1000
    };
  }

  private _steadySince = 0;
  private _idleSince = 0;
}
