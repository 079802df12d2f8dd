import type { ISettingRegistry } from '@jupyterlab/settingregistry';
import type { TranslationBundle } from '@jupyterlab/translation';
import { type ISignal, Signal } from '@lumino/signaling';

import { HOUR, MINUTE, parseTypedDuration } from '../../core/duration';

const DEFAULT_STALL_LIMIT = 8 * HOUR;

/** The session settings, with durations in ms. */
export class Preferences {
  constructor(
    private readonly _settings: ISettingRegistry.ISettings,
    private readonly _trans: TranslationBundle
  ) {
    _settings.changed.connect(this._read, this);
    this._read();
  }

  /** 0 when running cells are not to be kept alive. */
  stallLimit = DEFAULT_STALL_LIMIT;
  idleLimit: number | undefined;
  leads: number[] = [];
  desktop = false;
  /** Values that could not be read, and so are not used. */
  mistakes: string[] = [];

  get changed(): ISignal<this, void> {
    return this._changed;
  }

  private _read(): void {
    const values = this._settings.composite;
    this.mistakes = [];
    const stallLimit = this._duration('stallLimit') ?? DEFAULT_STALL_LIMIT;
    this.stallLimit = values.keepAliveWhileRunning ? stallLimit : 0;
    this.idleLimit = this._duration('idleLimit');
    this.leads = (values.warningMinutes as number[]).map(n => n * MINUTE);
    this.desktop = !!values.desktopNotifications && 'Notification' in window;
    if (this.desktop && window.Notification.permission === 'default') {
      void window.Notification.requestPermission();
    }
    this._changed.emit();
  }

  private _duration(key: string): number | undefined {
    const text = (this._settings.composite[key] as string).trim();
    const duration = parseTypedDuration(text) || undefined;
    if (text && !duration) {
      this.mistakes.push(
        this._trans.__(
          'The setting "%1" is ignored: "%2" is not a duration. Give it a unit, as in 8h or 90 min.',
          this._settings.schema.properties![key].title,
          text
        )
      );
    }
    return duration;
  }

  private readonly _changed = new Signal<this, void>(this);
}
