import React from 'react';

import { phaseOf } from '../../core/session/types';
import { useNow, useSignal } from '../common/hooks';
import { sparkIcon } from '../host/icon';
import type { SparkNotebook } from '../host/spark-notebook';
import type { Workbench } from '../host/workbench';
import { CommandIDs } from './ids';
import type { SessionModel } from './model';
import { countdownOf, timeLeft } from './wording';

/** The current notebook's countdown, and another's when that ends sooner. */
export function StatusItem(props: {
  workbench: Workbench;
  modelOf: (notebook: SparkNotebook) => SessionModel;
}): JSX.Element {
  const { workbench, modelOf } = props;
  const { trans, current, notebooks } = workbench;
  useSignal(workbench.currentChanged);
  const now = useNow(notebooks.length > 0);
  const all = notebooks
    .flatMap(notebook =>
      (notebook.probe.state?.sessions ?? [])
        .filter(session => phaseOf(session) === 'live')
        .map(session => {
          const expiry = modelOf(notebook).expiry(session, now);
          const at = countdownOf(expiry)?.at ?? Number.MAX_VALUE;
          return { notebook, session, at, text: timeLeft(expiry, now, trans) };
        })
    )
    .sort((a, b) => a.at - b.at);
  const shown = new Set([all.find(each => each.notebook === current), all[0]]);
  const title = all
    .map(each => `${each.notebook.name}: ${each.text}`)
    .join('\n');
  return (
    <div className="jp-EmrSpark-status">
      {[...shown].map(
        (each, index) =>
          each && (
            <button
              key={index}
              title={title}
              onClick={() =>
                void workbench.app.commands.execute(CommandIDs.show, {
                  notebook: each.notebook.panel.id,
                  session: each.session.name
                })
              }
            >
              <sparkIcon.react tag="span" height="14px" />
              {each.notebook === current
                ? trans.__('Livy: %1', each.text)
                : `${each.notebook.name}: ${each.text}`}
            </button>
          )
      )}
    </div>
  );
}
