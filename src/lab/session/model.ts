import type { IDisposable } from '@lumino/disposable';
import { type ISignal, Signal } from '@lumino/signaling';

import { MINUTE, SECOND } from '../../core/duration';
import { whyDied } from '../../core/session/died';
import type { Diagnosis } from '../../core/session/evidence';
import { type Expiry, expiryOf } from '../../core/session/expiry';
import { type Limits, limitsOf } from '../../core/session/limits';
import { whyFailed, whyWaiting } from '../../core/session/not-started';
import { isAlive, phaseOf, type Session } from '../../core/session/types';
import {
  type Neighbour,
  readLog,
  readNeighbours,
  readRecords,
  readServerConf,
  type Records,
  type ServerConf
} from '../../remote/session-facts';
import { Watched } from '../common/watched';
import type { Section } from '../host/section';
import type { SparkNotebook } from '../host/spark-notebook';
import { rememberOwn } from './own-sessions';
import type { Preferences } from './preferences';

const FINAL_APP_STATES = ['FINISHED', 'FAILED', 'KILLED'];

/** What one notebook's sessions are up to, and why. */
export class SessionModel implements IDisposable {
  constructor(
    readonly notebook: SparkNotebook,
    readonly preferences: Preferences,
    section: Section
  ) {
    const { probe, services } = notebook;
    const shown = (): boolean => probe.isConnected && section.shows(notebook);
    this._server = new Watched({
      load: () => readServerConf(services, notebook.session!),
      interval: 10 * MINUTE,
      isWanted: () =>
        probe.isConnected && !!notebook.session && !this._server.value
    });
    this._records = new Watched({
      load: () => readRecords(probe, services, notebook.session!),
      interval: 2 * SECOND,
      isWanted: () => probe.isConnected && this._needsRecords()
    });
    this.neighbours = new Watched({
      load: () => readNeighbours(services),
      interval: 10 * SECOND,
      isWanted: () => shown() && !!notebook.endpoint
    });
    this.properties = new Watched({
      load: () => services.sparkProperties(),
      interval: 5 * SECOND,
      isWanted: () => shown() && this._isLive() && !this.properties.value
    });
    this.log = new Watched({
      load: () => readLog(probe, notebook.session!.name),
      interval: 3 * SECOND,
      isWanted: () => shown() && !!notebook.session && this._logIsOpen
    });
    for (const watched of this._watched) {
      watched.changed.connect(() => this._changed.emit(), this);
    }
    notebook.changed.connect(this._update, this);
    section.changed.connect(this._update, this);
    preferences.changed.connect(this._onPreferences, this);
    this._update();
  }

  readonly neighbours: Watched<Neighbour[]>;
  readonly properties: Watched<Record<string, string>>;
  readonly log: Watched<string[]>;
  isDisposed = false;

  get changed(): ISignal<this, void> {
    return this._changed;
  }

  /** Whether Livy's settings have been looked for, so that a limit is worth acting on. */
  get hasLimits(): boolean {
    return !!(this._server.value ?? this._server.error);
  }

  /** Whether the logs of an ended session have been read, or could not be. */
  get hasRecords(): boolean {
    return !!(this._records.value ?? this._records.error);
  }

  limits(session: Session): Limits {
    const sameLivy = session.endpoint === this.notebook.session?.endpoint;
    return limitsOf({
      ...(sameLivy && this._server.value),
      reply: session.reply,
      setting: this.preferences.idleLimit
    });
  }

  expiry(session: Session, now: number): Expiry {
    const { probe } = this.notebook;
    const kernel = probe.isConnected ? probe.state : undefined;
    return expiryOf(session, kernel, this.limits(session), now);
  }

  diagnosis(session: Session): Diagnosis | undefined {
    const records = session === this.notebook.session && this._records.value;
    const evidence = { session, limits: this.limits(session), ...records };
    switch (phaseOf(session)) {
      case 'starting':
        return whyWaiting(evidence);
      case 'failed':
        return whyFailed(evidence);
      case 'died':
        return whyDied(evidence);
    }
  }

  showLog(open: boolean): void {
    this._logIsOpen = open;
    this.log.wake();
  }

  dispose(): void {
    this.isDisposed = true;
    Signal.clearData(this);
    this._watched.forEach(watched => watched.dispose());
  }

  private get _watched(): Watched<unknown>[] {
    const { neighbours, properties, log } = this;
    return [this._server, this._records, neighbours, properties, log];
  }

  private _isLive(): boolean {
    const { session } = this.notebook;
    return !!session?.appId && phaseOf(session) === 'live';
  }

  private _needsRecords(): boolean {
    const { session } = this.notebook;
    const phase = session && phaseOf(session);
    if (phase !== 'failed' && phase !== 'died') {
      return phase === 'starting';
    }
    // YARN learns of an ending a little after Livy does.
    const records = this._records.value;
    const pending =
      records?.app && !FINAL_APP_STATES.includes(records.app.state);
    return !records || (!!pending && Date.now() - session!.endedAt! < MINUTE);
  }

  private _update(): void {
    const { session, probe, name } = this.notebook;
    const subject = session && [session.name, session.id, phaseOf(session)];
    if (String(subject) !== this._subject) {
      this._subject = String(subject);
      this._records.reset();
      this.properties.reset();
      this.log.reset();
      // An ended session is explained by the limit that it had.
      if (isAlive(session)) {
        this._server.reset();
      }
    }
    if (probe.isConnected !== this._wasConnected) {
      this._wasConnected = probe.isConnected;
      this._sendPolicy();
    }
    probe.state?.sessions.forEach(each => rememberOwn(each, name));
    this._watched.forEach(watched => watched.wake());
    this._changed.emit();
  }

  private _onPreferences(): void {
    this._sendPolicy();
    this._changed.emit();
  }

  private _sendPolicy(): void {
    const args = { stall_seconds: this.preferences.stallLimit / SECOND };
    // Without a connection it is sent when there is one.
    this.notebook.probe
      .call('The kernel', 'policy', args)
      .catch(() => undefined);
  }

  private _subject = '';
  private _wasConnected = false;
  private _logIsOpen = false;
  private readonly _server: Watched<ServerConf>;
  private readonly _records: Watched<Records>;
  private readonly _changed = new Signal<this, void>(this);
}
