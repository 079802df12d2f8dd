import { Notification } from '@jupyterlab/apputils';
import { nullTranslator } from '@jupyterlab/translation';
import { Signal } from '@lumino/signaling';

import { HOUR, MINUTE } from '../../core/duration';
import { expiryOf } from '../../core/session/expiry';
import { Alerts } from './alerts';

const limits = { idle: { value: HOUR, source: 'livy.conf' }, skipBusy: false };

function watch(desktop = false) {
  const session = { name: 'session_name', id: 3, state: 'idle', activeAt: 1 };
  const state = { sessions: [session] };
  const execute = jest.fn();
  const model = {
    changed: new Signal({}),
    hasLimits: true,
    preferences: { leads: [10 * MINUTE, 2 * MINUTE], desktop },
    notebook: {
      name: 'etl.ipynb',
      panel: { id: 'p' },
      flavor: {},
      probe: { state }
    },
    expiry: (session, now) => expiryOf(session, state, limits, now)
  };
  const workbench = {
    trans: nullTranslator.load(''),
    app: { commands: { execute } }
  };
  const alerts = new Alerts(workbench, model);
  const at = minutes => {
    jest.spyOn(Date, 'now').mockReturnValue(minutes * MINUTE + 1);
    model.changed.emit();
    return Notification.manager.notifications;
  };
  return { alerts, session, execute, at };
}

afterEach(() => jest.restoreAllMocks());

it('warns 10 and 2 minutes ahead, once each, and again after new activity', () => {
  const { alerts, session, execute, at } = watch();
  const emitted = jest.spyOn(Notification.manager, 'notify');
  expect(at(49)).toEqual([]);
  const [first] = at(50);
  expect(first.message).toMatch(
    /^etl.ipynb: Livy deletes the idle session in 10 min/
  );
  Notification.dismiss(first.id);
  expect(at(57)).toEqual([]);
  const [second] = at(58);
  at(59);
  expect(emitted).toHaveBeenCalledTimes(2);

  second.options.actions[0].callback();
  expect(execute).toHaveBeenCalledWith('emr-spark:keep-alive', {
    notebook: 'p',
    session: 'session_name'
  });
  session.activeAt = 59 * MINUTE;
  expect(at(59)).toEqual([]);
  expect(at(110)).toHaveLength(1);
  alerts.dispose();
  expect(Notification.manager.notifications).toEqual([]);
});

it('warns once, on the desktop too, on waking from sleep', () => {
  window.Notification = jest.fn();
  const { alerts, at } = watch(true);
  at(1);
  expect(at(59)).toHaveLength(1);
  expect(window.Notification).toHaveBeenCalledTimes(1);
  alerts.dispose();
});
