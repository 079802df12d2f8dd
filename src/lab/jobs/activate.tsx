import { Clipboard, Notification } from '@jupyterlab/apputils';
import React from 'react';

import { COPY_COMMAND } from '../../core/advice/remedy';
import type { Finding } from '../../core/finding';
import { applyFix } from '../common/findings';
import type { SparkNotebook } from '../host/spark-notebook';
import type { Workbench } from '../host/workbench';
import { CommandIDs } from './command-ids';
import { JobsModel } from './model';
import { JobsView } from './view';

const TOAST_MS = 8000;

export async function activate(workbench: Workbench): Promise<void> {
  const { app, trans } = workbench;
  const settings = await workbench.registry.load('jupyterlab-emr-spark:jobs');
  const muted = (): string[] => settings.composite.mutedAdvice as string[];

  const section = workbench.addSection({
    id: 'jobs',
    title: trans.__('Jobs'),
    rank: 3,
    render: notebook => (
      <JobsView workbench={workbench} model={modelOf(notebook)} />
    )
  });
  const modelOf = workbench.perNotebook(notebook => {
    const model = new JobsModel(notebook, {
      isShown: () => section.shows(notebook),
      muted
    });
    section.changed.connect(model.refresh, model);
    settings.changed.connect(model.refresh, model);
    const announced = new Set<string>();
    model.changed.connect(() => announce(model, announced), model);
    return model;
  });

  /** Advice that arrives out of sight gets one toast for each kind. */
  function announce(model: JobsModel, announced: Set<string>): void {
    const { notebook, report } = model;
    const news = (report?.advice ?? []).filter(
      ({ rule }) => !announced.has(rule) && !muted().includes(rule)
    );
    news.forEach(({ rule }) => announced.add(rule));
    if (news.length && !section.hasInView(notebook)) {
      const label = trans.__('Show');
      notebook.notify(
        trans.__('There is advice on the Spark jobs of %1.', notebook.name),
        'info',
        {
          autoClose: TOAST_MS,
          actions: [
            { label, callback: () => workbench.reveal(section, notebook) }
          ]
        }
      );
    }
  }

  const first = (notebook: SparkNotebook): Finding | undefined =>
    modelOf(notebook).advice()?.findings[0];

  workbench.addCommand(CommandIDs.show, {
    label: trans.__('Show Spark jobs and advice'),
    execute: notebook => workbench.reveal(section, notebook)
  });
  workbench.addCommand(CommandIDs.fix, {
    label: trans.__('Apply the fix for the first Spark advice'),
    isEnabled: notebook => !!first(notebook)?.fix,
    execute: notebook => {
      const { findings = [], checked } = modelOf(notebook).advice() ?? {};
      const [finding] = findings;
      return (
        finding?.fix &&
        applyFix(app.commands, notebook, checked!, finding, finding.fix)
      );
    }
  });
  workbench.addCommand(CommandIDs.mute, {
    label: trans.__('Mute the first kind of Spark advice'),
    caption: trans.__('Say no more of this kind, in any notebook'),
    isEnabled: (notebook, args) => !!(args.rule ?? first(notebook)),
    execute: (notebook, args) => {
      const rule = String(args.rule ?? first(notebook)?.rule);
      return settings.set('mutedAdvice', [...new Set([...muted(), rule])]);
    }
  });
  workbench.addCommand(CommandIDs.unmute, {
    label: trans.__('Unmute all Spark advice'),
    isEnabled: () => muted().length > 0,
    execute: () => settings.set('mutedAdvice', [])
  });
  workbench.addCommand(COPY_COMMAND, {
    label: trans.__('Copy the code'),
    palette: [],
    execute: (_notebook, args) => {
      Clipboard.copyToSystem(String(args.code));
      Notification.success(trans.__('Copied.'), { autoClose: 1500 });
    }
  });
}
