import type { IDisposable } from '@lumino/disposable';
import { Poll } from '@lumino/polling';
import { type ISignal, Signal } from '@lumino/signaling';

const MAX_BACKOFF_MS = 30_000;

export interface WatchedOptions<T> {
  load: () => Promise<T>;
  /** Milliseconds between loads. */
  interval: number;
  /** Whether anyone needs the value now. Call `wake` when that may have changed. */
  isWanted: () => boolean;
}

/** A remote value, polled while wanted. After a failure it is kept, stale, and polling backs off. */
export class Watched<T> implements IDisposable {
  constructor(private readonly _options: WatchedOptions<T>) {
    const { interval } = _options;
    this._poll = new Poll({
      auto: false,
      factory: () => this._load(),
      frequency: { interval, max: Math.max(MAX_BACKOFF_MS, 4 * interval) },
      standby: 'never'
    });
  }

  value: T | undefined;
  /** Why the last load failed; `value` is then stale. */
  error: Error | undefined;

  get changed(): ISignal<this, void> {
    return this._changed;
  }

  get isDisposed(): boolean {
    return this._poll.isDisposed;
  }

  /** Starts or stops polling, as `isWanted` now says. Cheap to call often. */
  wake(): void {
    const wanted = this._options.isWanted();
    if (wanted !== this._polling) {
      this._polling = wanted;
      void (wanted ? this._poll.start() : this._poll.stop());
    }
  }

  /** Forgets the value, which described something else, and loads again if wanted. */
  reset(): void {
    this._generation++;
    this.value = this.error = undefined;
    if (this._polling) {
      void this._poll.refresh();
    }
    this.wake();
    this._changed.emit();
  }

  /** Loads now, wanted or not. Rejects as `load` does. */
  refresh(): Promise<T> {
    return this._load();
  }

  dispose(): void {
    this._poll.dispose();
    Signal.clearData(this);
  }

  private async _load(): Promise<T> {
    const generation = ++this._generation;
    const settle = (value: T | undefined, error?: Error): void => {
      if (generation === this._generation && !this.isDisposed) {
        this.value = value;
        this.error = error;
        this._changed.emit();
        this.wake();
      }
    };
    try {
      const value = await this._options.load();
      settle(value);
      return value;
    } catch (error) {
      settle(this.value, error as Error);
      throw error;
    }
  }

  private _polling = false;
  private _generation = 0;
  private readonly _poll: Poll;
  private readonly _changed = new Signal<this, void>(this);
}
