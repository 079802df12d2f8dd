import type { Kernel } from '@jupyterlab/services';
import type { IDisposable } from '@lumino/disposable';
import { Poll } from '@lumino/polling';
import { type ISignal, Signal } from '@lumino/signaling';

import type { Service } from '../core/session/problem';
import type { KernelState } from '../core/session/types';
import { Channel, type Reply } from './channel';
import { toKernelState } from './kernel-state';
import { startAgainExpression } from './probe-source';
import { RemoteError } from './remote-error';

// The probe answers when it has news; this pause gathers a burst into one update.
const PAUSE_MS = 300;

/** Carries one request to a service. Clients need no more of the probe than this. */
export interface Carrier {
  call(service: Service, operation: string, args: object): Promise<unknown>;
}

/** The probe in whichever kernel a notebook has now, and what it last reported. */
export class Probe implements Carrier, IDisposable {
  isDisposed = false;

  /** Undefined until the probe has answered; kept, but stale, while it does not. */
  state: KernelState | undefined;

  get isConnected(): boolean {
    return !!this._channel?.isOpen && !!this.state;
  }

  /** Why `state` is missing or stale, if a cause is known. */
  get error(): RemoteError | undefined {
    return this._channel?.failure ?? this._error;
  }

  get changed(): ISignal<this, void> {
    return this._changed;
  }

  attach(kernel: Kernel.IKernelConnection | null): void {
    if (kernel === (this._channel?.kernel ?? null)) {
      return;
    }
    this._channel?.dispose();
    this._channel = kernel ? new Channel(kernel) : undefined;
    this._channel?.changed.connect(this._onChannel, this);
    this._onChannel(undefined, true);
  }

  async call(
    service: Service,
    operation: string,
    args: object
  ): Promise<unknown> {
    return (await this._request(service, operation, args)).result;
  }

  /** Asks Livy now, rather than at the probe's next look. */
  async refresh(): Promise<void> {
    this._take(await this._request('Livy', 'refresh', {}));
  }

  /** The kernel's verdict on a script: null when it compiles. */
  async compile(
    source: string
  ): Promise<{ message: string; line: number | null } | null> {
    return (await this.call('The kernel', 'compile', { source })) as never;
  }

  /** Has sparkmagic start a session in place of the one that ended. */
  async startAgain(name: string): Promise<void> {
    await this._channel?.evaluate(startAgainExpression(name));
  }

  dispose(): void {
    this.isDisposed = true;
    Signal.clearData(this);
    this._poll?.dispose();
    this._channel?.dispose();
  }

  private async _request(
    service: Service,
    operation: string,
    args: object
  ): Promise<Reply> {
    if (!this._channel) {
      const detail = 'the notebook has no kernel';
      throw new RemoteError(service, { kind: 'missing', detail });
    }
    const reply = await this._channel.request(operation, args);
    if (reply.problem) {
      throw new RemoteError(service, reply.problem);
    }
    return reply;
  }

  private _onChannel(_: unknown, processGone: boolean): void {
    this._poll?.dispose();
    this._version = undefined;
    this._error = undefined;
    if (processGone) {
      this.state = undefined;
    }
    if (this._channel?.isOpen) {
      this._poll = new Poll({
        factory: () => this._awaitNews(),
        frequency: { interval: PAUSE_MS, max: 30_000 },
        // A hidden tab must still be able to warn.
        standby: 'never'
      });
    }
    this._changed.emit();
  }

  private async _awaitNews(): Promise<void> {
    try {
      const seen = this._version;
      this._take(await this._request('The kernel', 'state', { seen }));
    } catch (error) {
      if (this._channel?.isOpen) {
        this._error = error as RemoteError;
        this._changed.emit();
      }
      throw error;
    }
  }

  private _take({ result, clockOffset }: Reply): void {
    const { version } = result as { version: number };
    // A refresh can overtake the request that waits for news.
    if (version >= (this._version ?? 0)) {
      this._version = version;
      this._error = undefined;
      this.state = toKernelState(result, clockOffset);
      this._changed.emit();
    }
  }

  private _channel: Channel | undefined;
  private _poll: Poll | undefined;
  private _version: number | undefined;
  private _error: RemoteError | undefined;
  private readonly _changed = new Signal<this, void>(this);
}
