import React from 'react';

import { CommandButton, Fold, Note, Stale } from '../common/components';
import { FindingList } from '../common/findings';
import { useSignal } from '../common/hooks';
import type { Workbench } from '../host/workbench';
import { ExecutorChart } from './chart';
import { CommandIDs } from './command-ids';
import type { JobsModel } from './model';
import { Headline, JobList } from './progress';

export interface JobsProps {
  workbench: Workbench;
  model: JobsModel;
}

export function JobsView({ workbench, model }: JobsProps): JSX.Element {
  useSignal(model.changed);
  const { trans, app } = workbench;
  const { report, error, muted } = model;
  const advice = <Advice workbench={workbench} model={model} />;
  if (!model.isLive) {
    return (
      <>
        <Note>{trans.__('Jobs appear here while a session is running.')}</Note>
        {advice}
      </>
    );
  }
  return (
    <>
      <Headline trans={trans} model={model} />
      {advice}
      <Stale error={error} trans={trans}>
        {report && (
          <>
            <ExecutorChart trans={trans} report={report} />
            <Note>{report.allocation}</Note>
            {report.snapshot.jobs.length > 0 && (
              <Fold title={trans.__('Jobs and stages')}>
                <JobList trans={trans} model={model} report={report} />
              </Fold>
            )}
          </>
        )}
      </Stale>
      {muted.length > 0 && (
        <CommandButton
          commands={app.commands}
          id={CommandIDs.unmute}
          look="link"
        >
          {trans._n(
            'Unmute %1 kind of advice',
            'Unmute %1 kinds of advice',
            muted.length
          )}
        </CommandButton>
      )}
    </>
  );
}

function Advice({ workbench, model }: JobsProps): JSX.Element | null {
  const advice = model.advice();
  return advice ? (
    <FindingList
      {...advice}
      workbench={workbench}
      notebook={model.notebook}
      actions={({ rule }) => (
        <CommandButton
          commands={workbench.app.commands}
          id={CommandIDs.mute}
          args={{ rule }}
          look="link"
        >
          {workbench.trans.__('Mute')}
        </CommandButton>
      )}
    />
  ) : null;
}
