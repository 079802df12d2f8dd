import { Notification } from '@jupyterlab/apputils';
import type { NotebookPanel } from '@jupyterlab/notebook';
import type { IObservableDisposable } from '@lumino/disposable';
import { Debouncer } from '@lumino/polling';
import { type ISignal, Signal } from '@lumino/signaling';

import type { Cell, Flavor, Notebook } from '../../core/notebook';
import { isAlive, type Session } from '../../core/session/types';
import { Probe } from '../../remote/probe';
import { type Attachment, Services } from '../../remote/services';
import { kernelNameOf } from './detect';

const TYPING_PAUSE_MS = 250;
const KERNEL_PATIENCE_MS = 20_000;

/** An open notebook that uses Spark: its cells, its kernel's probe and its cluster. */
export class SparkNotebook implements IObservableDisposable {
  constructor(
    readonly panel: NotebookPanel,
    public flavor: Flavor,
    settings: () => Attachment['settings']
  ) {
    this.services = new Services(this.probe, () => ({
      endpoint: this.endpoint,
      session: this.session,
      settings: settings()
    }));
    this.probe.changed.connect(() => this._changed.emit(), this);
    panel.sessionContext.kernelChanged.connect(this._onKernel, this);
    panel.model?.contentChanged.connect(this._onEdit, this);
    this._onKernel();
  }

  readonly probe = new Probe();
  readonly services: Services;
  isDisposed = false;

  get name(): string {
    return this.panel.title.label;
  }

  /** The session that the sidebar shows. Plain IPython can have several. */
  get session(): Session | undefined {
    const sessions = this.probe.state?.sessions ?? [];
    return (
      sessions.find(session => session.name === this._selected) ??
      sessions.find(isAlive) ??
      sessions[0]
    );
  }

  get endpoint(): string | undefined {
    return this.probe.state?.endpoint ?? this.session?.endpoint;
  }

  /** Emitted when the probe has news, connects or disconnects. */
  get changed(): ISignal<this, void> {
    return this._changed;
  }

  /** Emitted after a pause in changes to the cells or the metadata. */
  get edited(): ISignal<this, void> {
    return this._edited;
  }

  get disposed(): ISignal<this, void> {
    return this._disposed;
  }

  select(sessionName: string): void {
    this._selected = sessionName;
    this._changed.emit();
  }

  /** Gives a kernel that is still starting a while to answer. Never rejects. */
  waitForKernel(): Promise<void> {
    const { probe, panel } = this;
    return new Promise(resolve => {
      const finish = (): void => {
        clearTimeout(timer);
        this._changed.disconnect(check);
        resolve();
      };
      const check = (): void => {
        if (
          probe.isConnected ||
          probe.error ||
          panel.sessionContext.hasNoKernel
        ) {
          finish();
        }
      };
      const timer = setTimeout(finish, KERNEL_PATIENCE_MS);
      this._changed.connect(check);
      check();
    });
  }

  /** A notification whose actions need this notebook, and which therefore goes with it. */
  notify(...notification: Parameters<typeof Notification.emit>): void {
    if (!this.isDisposed) {
      const id = Notification.emit(...notification);
      this._disposed.connect(() => Notification.dismiss(id));
    }
  }

  /** The cells as plain data, as they are now. */
  read(): Notebook {
    const cells = Array.from(this.panel.model?.cells ?? [], (cell): Cell => {
      const { sharedModel } = cell;
      const tags: unknown = cell.getMetadata('tags');
      return {
        id: cell.id,
        type: cell.type as Cell['type'],
        source: sharedModel.getSource(),
        tags: Array.isArray(tags) ? tags : [],
        executionCount:
          'execution_count' in sharedModel ? sharedModel.execution_count : null
      };
    });
    return { kernelName: kernelNameOf(this.panel), cells };
  }

  dispose(): void {
    if (!this.isDisposed) {
      this.isDisposed = true;
      this._disposed.emit();
      Signal.clearData(this);
      this._typing.dispose();
      this.probe.dispose();
    }
  }

  private _onKernel(): void {
    this.probe.attach(this.panel.sessionContext.session?.kernel ?? null);
  }

  private _onEdit(): void {
    this._typing.invoke().catch(() => undefined);
  }

  private _selected: string | undefined;
  private readonly _changed = new Signal<this, void>(this);
  private readonly _edited = new Signal<this, void>(this);
  private readonly _disposed = new Signal<this, void>(this);
  private readonly _typing = new Debouncer(
    () => this._edited.emit(),
    TYPING_PAUSE_MS
  );
}
