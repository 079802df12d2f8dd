import React from 'react';

import { identityOf } from '../../core/session/types';
import { describeMemory } from '../../core/sizing/memory';
import { Fold, Note } from '../common/components';
import { Action, type ViewProps } from './action';
import { CommandIDs } from './ids';
import { ownSessions } from './own-sessions';

const MAX_SHOWN = 50;

/** The endpoint's other sessions. Only the user's own left-overs can be stopped. */
export function Neighbours(props: ViewProps): JSX.Element | null {
  const { model, workbench } = props;
  const { trans } = workbench;
  const { session, endpoint = '' } = model.notebook;
  const others = (model.neighbours.value ?? []).filter(
    ({ id, appId }) =>
      id !== session?.id || (session.end && appId !== session.appId)
  );
  const own = ownSessions();
  const open = new Set(
    workbench.notebooks
      .flatMap(notebook => notebook.probe.state?.sessions ?? [])
      .map(each => identityOf(each.endpoint, each))
  );
  const rows = others
    .map(other => {
      const identity = identityOf(endpoint, other);
      const notebook = own.get(identity);
      const leftOver = !!notebook && !open.has(identity);
      return { ...other, identity, notebook, leftOver };
    })
    .sort((a, b) => Number(b.leftOver) - Number(a.leftOver));
  return !rows.length ? null : (
    <Fold title={trans.__('Other sessions (%1)', rows.length)}>
      <ul
        className="jp-EmrSpark-neighbours jp-EmrSpark-stack"
        data-stale={!!model.neighbours.error}
      >
        {rows.slice(0, MAX_SHOWN).map(row => (
          <li key={row.id}>
            <div className="jp-EmrSpark-spread">
              <span>
                {trans.__('Session %1', row.id)} <strong>{row.state}</strong>
              </span>
              <span>
                {row.memory !== undefined && describeMemory(row.memory)}
              </span>
            </div>
            <div className="jp-EmrSpark-spread">
              <span>
                {row.notebook
                  ? trans.__('Yours, from %1', row.notebook)
                  : [
                      row.proxyUser ?? row.owner ?? trans.__('No owner given'),
                      row.name
                    ]
                      .filter(Boolean)
                      .join(', ')}
              </span>
              {row.leftOver && (
                <Action
                  {...props}
                  id={CommandIDs.stopLeftOver}
                  args={{ id: row.id, identity: row.identity }}
                  look="link"
                >
                  {trans.__('Stop')}
                </Action>
              )}
            </div>
          </li>
        ))}
      </ul>
      {rows.length > MAX_SHOWN && (
        <Note>{trans.__('and %1 smaller ones', rows.length - MAX_SHOWN)}</Note>
      )}
    </Fold>
  );
}
