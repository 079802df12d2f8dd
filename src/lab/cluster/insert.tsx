import { Dialog, Notification, showDialog } from '@jupyterlab/apputils';
import type { TranslationBundle } from '@jupyterlab/translation';
import React from 'react';

import { readRequest } from '../../core/configure/cell';
import {
  type ConfigureChange,
  planConfigure
} from '../../core/configure/merge';
import { toSparkConf } from '../../core/configure/request';
import { InputError } from '../../core/input-error';
import { isAlive } from '../../core/session/types';
import type { SparkConf } from '../../core/sizing/cluster';
import { describeRefusal } from '../../core/sizing/refusal';
import type { PlanRequest } from '../../core/sizing/request';
import { toLivyRequest } from '../../core/sizing/settings';
import { revealCell, writeChange } from '../common/cells';
import { Note } from '../common/components';
import type { SparkNotebook } from '../host/spark-notebook';
import type { PlanModel, Sizing } from './model';

/**
 * Writes a plan into the notebook's %%configure cell, or a new one. It asks first
 * only where text would change or a setting would be lost. It never runs the cell.
 * Resolves to whether the notebook now holds the plan.
 */
export async function insertConfig(
  model: PlanModel,
  { cluster, request, result }: Sizing,
  trans: TranslationBundle
): Promise<boolean> {
  if ('refused' in result) {
    const { nearest } = result;
    if (!nearest) {
      throw new InputError(result.refused);
    }
    const accepted = await confirm(
      trans.__('This does not fit the cluster'),
      <Note>{describeRefusal(result)}</Note>,
      trans.__('Use the nearest')
    );
    return (
      accepted &&
      insertConfig(model, await model.sizeNow(nearest.request), trans)
    );
  }
  const { notebook } = model;
  const change = planConfigure(
    notebook.read(),
    toLivyRequest(result),
    notebook.probe.state
  );
  const { index, before, after } = change;
  const notes = [
    ...result.warnings,
    cluster.source !== 'YARN' &&
      trans.__('Sized without YARN, as if the cluster were idle.'),
    !notebook.probe.state &&
      trans.__(
        'The kernel’s settings could not be read, so none, such as jars, were carried over.'
      )
  ].filter(note => note !== false);
  const effect = effectOfRunning(notebook, trans);
  if (before === after) {
    void revealCell(notebook.panel, index);
    Notification.info(
      trans.__('The Spark config already matches the plan.'),
      BRIEF
    );
    return true;
  }
  if (change.withheld.length && !(await confirmLoss(change, trans))) {
    return false;
  }
  const isNew = change.action === 'insert';
  if (
    !isNew &&
    !(await confirmUpdate(change, result.conf, notes, effect, trans))
  ) {
    return false;
  }
  writeChange(notebook.panel, change);
  if (isNew) {
    Notification.info(trans.__('Spark config inserted. %1', effect), BRIEF);
    notes.forEach(note => Notification.warning(note, BRIEF));
  }
  remember(model, request);
  return true;
}

const BRIEF = { autoClose: 8000 };

/** So that the panel shows the plan that was written, and the next one builds on it. */
function remember(model: PlanModel, request: PlanRequest): void {
  const { preset, share, pins, fixed, overrides } = request;
  model.choose({ preset, share, pins, fixed, overrides });
}

function effectOfRunning(
  { flavor, session }: SparkNotebook,
  trans: TranslationBundle
): string {
  if (flavor.host === 'ipython') {
    return trans.__('Once run, it applies to the sessions that you add next.');
  }
  return isAlive(session)
    ? trans.__(
        'Running it ends the live session, and its variables and cached data are lost.'
      )
    : trans.__('Run it before any Spark code.');
}

async function confirm(
  title: string,
  body: React.ReactNode,
  label: string,
  isRisky = false
): Promise<boolean> {
  const { button } = await showDialog({
    title,
    body: <div className="jp-EmrSpark-stack jp-EmrSpark-change">{body}</div>,
    buttons: [
      Dialog.cancelButton(),
      isRisky ? Dialog.warnButton({ label }) : Dialog.okButton({ label })
    ],
    defaultButton: isRisky ? 0 : 1
  });
  return button.accept;
}

function confirmLoss(
  { withheld }: ConfigureChange,
  trans: TranslationBundle
): Promise<boolean> {
  return confirm(
    trans.__('Some settings would be lost'),
    <>
      <Note>
        {trans.__(
          'Running the cell replaces the kernel’s settings. These are not copied into it, since notebooks get shared: %1.',
          withheld.map(key => `\`${key}\``).join(', ')
        )}
      </Note>
      <Note>
        {trans.__(
          'To keep them, move them to `session_configs_defaults` in sparkmagic’s config.json (sparkmagic 0.21 or later), and restart the kernel.'
        )}
      </Note>
    </>,
    trans.__('Go on without them'),
    true
  );
}

function confirmUpdate(
  change: ConfigureChange,
  planned: SparkConf,
  warnings: readonly string[],
  effect: string,
  trans: TranslationBundle
): Promise<boolean> {
  const [before, after] = [change.before, change.after].map(source =>
    toSparkConf(readRequest(source)!)
  );
  const keys = Object.keys({ ...planned, ...before }).filter(
    key => before[key] !== after[key]
  );
  return confirm(
    trans.__('Update the Spark config in cell %1?', change.index + 1),
    <>
      <table>
        <thead>
          <tr>
            <th>{trans.__('Setting')}</th>
            <th>{trans.__('Now')}</th>
            <th>{trans.__('New')}</th>
          </tr>
        </thead>
        <tbody>
          {keys.map(key => (
            <tr key={key}>
              <td>{key}</td>
              <td>{before[key] ?? '–'}</td>
              <td>{after[key] ?? trans.__('removed')}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {change.carried.length > 0 && (
        <Note>
          {trans.__(
            'Copied from the kernel’s settings, which the cell replaces: %1.',
            change.carried.join(', ')
          )}
        </Note>
      )}
      {warnings.map(warning => (
        <Note key={warning} severity="warning">
          {warning}
        </Note>
      ))}
      <Note>
        {trans.__(
          'Every other key is kept, and the cell is not run. %1',
          effect
        )}
      </Note>
    </>,
    trans.__('Update cell')
  );
}
