import type { IDisposable } from '@lumino/disposable';
import { type ISignal, Signal } from '@lumino/signaling';

import { type ConfigureCell, configureCells } from '../../core/configure/cell';
import { type CheckContext, checkConfigure } from '../../core/configure/check';
import type { Finding } from '../../core/finding';
import type { Notebook } from '../../core/notebook';
import { isAlive, type LivySession } from '../../core/session/types';
import type { Cluster } from '../../core/sizing/cluster';
import { Watched } from '../common/watched';
import type { SparkNotebook } from '../host/spark-notebook';
import type { Workbench } from '../host/workbench';
import { showMarkers } from './markers';

const LIVY_INTERVAL_MS = 60_000;

const checkers = new WeakMap<SparkNotebook, ConfigureChecker>();

export function checkerOf(
  workbench: Workbench,
  notebook: SparkNotebook
): ConfigureChecker {
  if (!checkers.has(notebook)) {
    checkers.set(notebook, new ConfigureChecker(workbench, notebook));
  }
  return checkers.get(notebook)!;
}

/** Keeps the findings for a notebook's %%configure cells, and their markers, up to date. */
export class ConfigureChecker implements IDisposable {
  constructor(
    private readonly _workbench: Workbench,
    private readonly _notebook: SparkNotebook
  ) {
    this.checked = _notebook.read();
    this._livy = new Watched({
      load: async () => {
        const { livy } = _notebook.services;
        const [version, sessions] = await Promise.all([
          livy.version(),
          livy.sessions()
        ]);
        return { version, sessions };
      },
      interval: LIVY_INTERVAL_MS,
      // Only these keys depend on which Livy it is.
      isWanted: () =>
        _notebook.probe.isConnected &&
        !!_notebook.endpoint &&
        this._cells.some(({ request = {} }) =>
          ['ttl', 'idleTimeout', 'name'].some(key => key in request)
        )
    });
    this._livy.changed.connect(this._onNews, this);
    _notebook.changed.connect(this._onNews, this);
    _notebook.edited.connect(this.check, this);
    this.check();
  }

  findings: readonly Finding[] = [];
  /** The notebook as it was when the findings were made. */
  checked: Notebook;

  /** Whether there is a cell to check, so that the cluster is worth reading. */
  get hasCell(): boolean {
    return this._cells.length > 0;
  }

  /** Emitted after each check. */
  get changed(): ISignal<this, void> {
    return this._changed;
  }

  get isDisposed(): boolean {
    return this._livy.isDisposed;
  }

  /** Sets the cluster that sizes are checked against. */
  useCluster(cluster: Cluster | undefined): void {
    if (cluster !== this._cluster) {
      this._cluster = cluster;
      this.check();
    }
  }

  check(): readonly Finding[] {
    this.checked = this._notebook.read();
    this._cells = configureCells(this.checked);
    const context = this._context();
    this._known = JSON.stringify(context);
    this.findings = checkConfigure(this.checked, {
      ...context,
      cluster: this._cluster
    });
    showMarkers(this._workbench, this._notebook, 'configure', this);
    this._livy.wake();
    this._changed.emit();
    return this.findings;
  }

  dispose(): void {
    this._livy.dispose();
    Signal.clearData(this);
  }

  private _context(): CheckContext {
    const { session, probe } = this._notebook;
    const livy = this._livy.value;
    // The list may be a minute old, and still hold the session that this one replaced.
    const own = session?.request.name;
    return {
      livyVersion: livy?.version,
      namesInUse: livy?.sessions.flatMap(({ name }) =>
        name && name !== own ? name : []
      ),
      defaults: probe.state?.defaults,
      hasSession: isAlive(session)
    };
  }

  /** The probe reports often while a cell runs, and seldom anything that a check uses. */
  private _onNews(): void {
    this._livy.wake();
    if (JSON.stringify(this._context()) !== this._known) {
      this.check();
    }
  }

  private _cells: ConfigureCell[] = [];
  private _cluster: Cluster | undefined;
  private _known = '';
  private readonly _livy: Watched<{ version: string; sessions: LivySession[] }>;
  private readonly _changed = new Signal<this, void>(this);
}
