import { Notification } from '@jupyterlab/apputils';
import type { IDisposable } from '@lumino/disposable';
import { Poll } from '@lumino/polling';
import { Signal } from '@lumino/signaling';

import { SECOND } from '../../core/duration';
import { type Deadline, warningsDue } from '../../core/session/expiry';
import { phaseOf, type Session } from '../../core/session/types';
import type { Workbench } from '../host/workbench';
import { CommandIDs } from './ids';
import type { SessionModel } from './model';
import { warningOf } from './wording';

// Each reply places the kernel's clock a little differently.
const CLOCK_JITTER = 2 * SECOND;

interface Alert {
  /** The same topic is announced again only at a higher level. */
  topic: string;
  level: number;
  type: 'warning' | 'error';
  message: string;
  actions: Notification.IAction[];
}

/** Announces, once each, that one of a notebook's sessions will end or has ended. */
export class Alerts implements IDisposable {
  constructor(
    private readonly _workbench: Workbench,
    private readonly _model: SessionModel
  ) {
    _model.changed.connect(this._check, this);
    this._clock = new Poll({
      factory: async () => this._check(),
      frequency: { interval: SECOND },
      standby: 'never'
    });
  }

  get isDisposed(): boolean {
    return this._clock.isDisposed;
  }

  dispose(): void {
    this._clock.dispose();
    Signal.clearData(this);
    this._shown.forEach(({ id }) => Notification.dismiss(id));
  }

  private _check(): void {
    if (this._model.notebook.session && !this._model.hasLimits) {
      return;
    }
    const sessions = this._model.notebook.probe.state?.sessions ?? [];
    const now = Date.now();
    const alertsAt = (time: number): Alert[] =>
      sessions.flatMap(session => this._alertsOf(session, time));
    const standing = alertsAt(now + CLOCK_JITTER).map(({ topic }) => topic);
    for (const [topic, { id }] of this._shown) {
      if (!standing.includes(topic)) {
        Notification.dismiss(id);
        this._shown.delete(topic);
      }
    }
    alertsAt(now).forEach(alert => this._show(alert));
  }

  private _show({ topic, level, type, message, actions }: Alert): void {
    const shown = this._shown.get(topic);
    if (shown && shown.level >= level) {
      // The cause of an ending can come to light after the ending itself.
      if (type === 'error' && message !== shown.message) {
        Notification.update({ id: shown.id, message });
        shown.message = message;
      }
      return;
    }
    if (shown) {
      Notification.dismiss(shown.id);
    }
    const id = Notification.emit(message, type, { autoClose: false, actions });
    this._shown.set(topic, { id, level, message });
    if (this._model.preferences.desktop) {
      const title = this._workbench.trans.__('EMR Spark');
      new window.Notification(title, { body: message, tag: topic });
    }
  }

  private _alertsOf(session: Session, now: number): Alert[] {
    const { notebook, preferences } = this._model;
    const { trans } = this._workbench;
    const phase = phaseOf(session);
    const named = notebook.flavor.host === 'ipython';
    const subject = named
      ? `${notebook.name} (${session.name})`
      : notebook.name;
    const topic = `${notebook.panel.id} ${session.name} ${session.id}`;
    if (phase === 'live') {
      return this._model
        .expiry(session, now)
        .deadlines.map((deadline): Alert => ({
          topic: `${topic} ${deadline.kind}`,
          level: warningsDue(deadline, preferences.leads, now),
          type: 'warning',
          message: warningOf(deadline, subject, now, trans),
          actions: this._choices(session, deadline)
        }))
        .filter(({ level }) => level);
    }
    const pending = session === notebook.session && !this._model.hasRecords;
    const diagnosis = pending ? undefined : this._model.diagnosis(session);
    if (!diagnosis) {
      return [];
    }
    const waits = phase === 'starting';
    const actions = [
      this._action(session, trans.__('Details'), CommandIDs.show),
      this._action(
        session,
        trans.__('Start a new session'),
        CommandIDs.startAgain
      )
    ];
    return [
      {
        topic: `${topic} ${phase}`,
        level: 1,
        type: waits ? 'warning' : 'error',
        message: `${subject}: ${diagnosis.summary}`,
        // The same settings would fail again, so a failed start is read about first.
        actions: phase === 'died' ? actions : actions.slice(0, 1)
      }
    ];
  }

  private _choices(
    session: Session,
    { kind }: Deadline
  ): Notification.IAction[] {
    const { trans } = this._workbench;
    const { keepAlive, stop, stopAfterRun } = CommandIDs;
    const keep = {
      idle: [this._action(session, trans.__('Keep alive'), keepAlive)],
      stall: [
        this._action(session, trans.__('Keep alive for 4 h'), keepAlive, {
          hours: 4
        })
      ],
      lifetime: []
    }[kind];
    const end = this._model.notebook.probe.state?.running
      ? this._action(
          session,
          trans.__('Stop when this run finishes'),
          stopAfterRun,
          {
            wanted: true
          }
        )
      : this._action(session, trans.__('Stop session'), stop);
    return [...keep, end];
  }

  private _action(
    { name }: Session,
    label: string,
    command: string,
    args = {}
  ): Notification.IAction {
    const target = { notebook: this._model.notebook.panel.id, session: name };
    const { commands } = this._workbench.app;
    return {
      label,
      callback: () => void commands.execute(command, { ...target, ...args })
    };
  }

  private readonly _clock: Poll;
  private readonly _shown = new Map<
    string,
    { id: string; level: number; message: string }
  >();
}
