import { type Kernel, KernelMessage } from '@jupyterlab/services';
import { PromiseDelegate } from '@lumino/coreutils';
import type { IDisposable } from '@lumino/disposable';
import { type ISignal, Signal } from '@lumino/signaling';

import { maskText } from '../core/secrets';
import type { Problem } from '../core/session/types';
import { installExpression } from './probe-source';
import { RemoteError } from './remote-error';

const TARGET = 'jupyterlab-emr-spark';
// Above the probe's own limits, so that it is the one to name the cause.
const REPLY_TIMEOUT_MS = 60_000;

export interface Reply {
  result?: unknown;
  problem?: Problem;
  /** Added to a time on the kernel's clock, gives one on ours that is never too late. */
  clockOffset: number;
}

interface ReplyContent extends Omit<Reply, 'clockOffset'> {
  /** Absent when the kernel itself answered, and not the probe. */
  received?: number;
}

/** Installs the probe in one kernel, again after each restart, and sends it requests. */
export class Channel implements IDisposable {
  constructor(readonly kernel: Kernel.IKernelConnection) {
    kernel.connectionStatusChanged.connect(this._onConnection, this);
    kernel.statusChanged.connect(this._onStatus, this);
    kernel.iopubMessage.connect(this._onMessage, this);
    this._onConnection();
  }

  isDisposed = false;

  /** Why the probe could not be installed. */
  failure: RemoteError | undefined;

  get isOpen(): boolean {
    return this._isOpen;
  }

  /** Emitted on opening and closing; with `true` when the kernel's process has gone. */
  get changed(): ISignal<this, boolean> {
    return this._changed;
  }

  async request(operation: string, args: object): Promise<Reply> {
    // Without the probe there, a control request would report a busy kernel as idle.
    if (!this._isOpen) {
      throw (
        this.failure ??
        new RemoteError('The kernel', {
          kind: 'missing',
          detail: 'it is not connected yet'
        })
      );
    }
    const sentAt = Date.now();
    const message = KernelMessage.createMessage({
      msgType: 'comm_info_request',
      channel: 'control',
      session: this.kernel.clientId,
      username: this.kernel.username,
      content: { target_name: TARGET, operation, arguments: args }
      // The types allow this request on the shell channel only; kernels take it on both.
    } as never) as KernelMessage.IMessage as KernelMessage.IControlMessage;
    const future = this.kernel.sendControlMessage(message, true);
    const reply = new PromiseDelegate<ReplyContent>();
    // The probe publishes no status, so `future.done` would never settle.
    future.onReply = ({ content }): void =>
      reply.resolve(content as unknown as ReplyContent);
    const timer = setTimeout(
      () => reply.reject(kernelError('The kernel did not answer in time')),
      REPLY_TIMEOUT_MS
    );
    this._pending.add(reply);
    try {
      const { received, result, problem } = await reply.promise;
      if (received === undefined) {
        this._reinstall();
        throw kernelError('The kernel was restarted');
      }
      return { result, problem, clockOffset: sentAt - received * 1000 };
    } finally {
      clearTimeout(timer);
      this._pending.delete(reply);
      future.dispose();
    }
  }

  /** Evaluates Python on the kernel's main thread, after any cells that are waiting. */
  async evaluate(expression: string): Promise<void> {
    // sparkmagic would send code to Spark, starting a session; expressions stay local.
    const { content } = await this.kernel.requestExecute({
      code: '',
      silent: true,
      allow_stdin: false,
      stop_on_error: false,
      user_expressions: { value: expression }
    }).done;
    if (content.status.startsWith('abort')) {
      // A cell ahead of us failed, which drops everything queued behind it.
      return this.evaluate(expression);
    }
    const outcome = (
      content.status === 'ok' ? content.user_expressions?.value : content
    ) as { status: string; ename?: string; evalue?: string } | undefined;
    if (outcome?.status !== 'ok') {
      throw kernelError(
        outcome
          ? maskText(`The kernel raised ${outcome.ename}: ${outcome.evalue}`)
          : 'The kernel is not a working Python or sparkmagic kernel. Run a cell to see why'
      );
    }
  }

  dispose(): void {
    this.isDisposed = true;
    Signal.clearData(this);
    this._close(false);
  }

  private _onConnection(): void {
    if (this.kernel.connectionStatus === 'connected') {
      void this._install();
    } else {
      this._close(false);
    }
  }

  private _onStatus(_: unknown, status: Kernel.Status): void {
    if (['restarting', 'autorestarting', 'dead'].includes(status)) {
      this._close(true);
    } else if (status === 'starting') {
      this._reinstall();
    }
  }

  /** A restart from another page leaves our connection as it was. */
  private _reinstall(): void {
    if (this._isOpen) {
      this._close(true);
      void this._install();
    }
  }

  private _onMessage(_: unknown, message: KernelMessage.IIOPubMessage): void {
    // After a reload in mid-cell the install waits for the cell, but the probe is there.
    if (
      KernelMessage.isCommMsgMsg(message) &&
      message.content.comm_id === TARGET &&
      this._installing
    ) {
      this._open();
    }
  }

  private async _install(): Promise<void> {
    const attempt = (this._installing = this.evaluate(installExpression()));
    try {
      await attempt;
      if (attempt === this._installing) {
        this._open();
      }
    } catch (error) {
      // Any other error is a restart, which brings another attempt.
      if (error instanceof RemoteError && attempt === this._installing) {
        this.failure = error;
        this._changed.emit(false);
      }
    }
  }

  private _open(): void {
    if (!this._isOpen) {
      this._isOpen = true;
      this.failure = undefined;
      this._changed.emit(false);
    }
  }

  private _close(processGone: boolean): void {
    this._isOpen = false;
    this._installing = undefined;
    for (const reply of this._pending) {
      reply.reject(kernelError('The connection to the kernel was lost'));
    }
    this._changed.emit(processGone);
  }

  private _isOpen = false;
  private _installing: Promise<void> | undefined;
  private readonly _pending = new Set<PromiseDelegate<ReplyContent>>();
  private readonly _changed = new Signal<this, boolean>(this);
}

function kernelError(detail: string): RemoteError {
  return new RemoteError('The kernel', { kind: 'kernel', detail });
}
