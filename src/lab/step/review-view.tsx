import { showErrorMessage } from '@jupyterlab/apputils';
import type { TranslationBundle } from '@jupyterlab/translation';
import React from 'react';

import type { StepFinding } from '../../core/step/convert';

import { command } from '../../core/step/shell';
import { Button, CodeBlock, Fold, Note } from '../common/components';
import { FindingList } from '../common/findings';
import { useSignal } from '../common/hooks';
import type { Workbench } from '../host/workbench';
import { CommandIDs } from './command-ids';
import { ExportView } from './export-view';
import { Choice, Group } from '../common/fields';
import {
  EnvironmentChoices,
  ParameterChoices,
  SizeChoices,
  TargetChoices
} from './review-choices';
import type { ReviewModel } from './review-model';
import { Problems } from './review-problems';

interface Props {
  workbench: Workbench;
  review: ReviewModel;
  close: () => void;
}

export function ReviewView(props: Props): JSX.Element {
  const { workbench, review } = props;
  const { trans } = workbench;
  useSignal(review.changed);
  const { step, launch, export: exported } = review.review;
  const isNew = review.choices.target === 'new-cluster';
  const choices = { review, trans };
  return (
    <>
      <div className="jp-EmrSpark-reviewColumns">
        <div className="jp-EmrSpark-stack">
          <TargetChoices {...choices} />
          <ParameterChoices {...choices} />
          <SizeChoices {...choices} />
          <EnvironmentChoices {...choices} />
          <Checks {...props} />
        </div>
        <div className="jp-EmrSpark-stack">
          <Problems {...choices} />
          {isNew && exported && <ExportView {...props} exported={exported} />}
          <Fold
            title={trans.__('Script')}
            open={!isNew}
            key={`script ${isNew}`}
          >
            <CodeBlock
              trans={trans}
              label={trans.__('Script')}
              text={step.script}
            />
          </Fold>
          <Fold
            title={trans.__('Arguments')}
            open={!isNew}
            key={`arguments ${isNew}`}
          >
            <CodeBlock
              trans={trans}
              label={trans.__('Arguments')}
              text={command(...launch.submit)}
            />
          </Fold>
          {!isNew && exported && (
            <Fold title={trans.__('Submit it yourself, with the AWS CLI')}>
              <ExportView {...props} exported={exported} />
            </Fold>
          )}
        </div>
      </div>
      <Footer {...props} />
    </>
  );
}

function Checks({ workbench, review, close }: Props): JSX.Element {
  const { trans, app } = workbench;
  const { notebook } = review.model;
  const { waived = [] } = review.choices;
  // The question that it asks is a dialog too, and would wait behind this one.
  const stopSession = async (): Promise<void> => {
    const args = { notebook: notebook.panel.id };
    close();
    await app.commands.execute('emr-spark:stop-session', args);
    await app.commands.execute(CommandIDs.review, args);
  };
  const actions = ({ rule, waiver }: StepFinding): React.ReactNode => (
    <>
      {waiver && (
        <Choice
          label={trans.__('Waive')}
          checked={waived.includes(waiver)}
          onChange={on =>
            review.choose({
              waived: on
                ? [...waived, waiver]
                : waived.filter(id => id !== waiver)
            })
          }
        />
      )}
      {rule === 'session-in-the-way' && (
        <Button onClick={() => void stopSession()}>
          {trans.__('Stop the session…')}
        </Button>
      )}
    </>
  );
  // A fix edits the notebook, which is best done where it can be seen: in the sidebar.
  const findings = review.findings.map(finding => ({
    ...finding,
    fix: undefined
  }));
  return (
    <Group title={trans.__('Checks')}>
      <FindingList
        workbench={workbench}
        notebook={notebook}
        checked={review.review.notebook}
        findings={findings}
        actions={actions}
        onLeave={close}
      />
      {!findings.length && <Note>{trans.__('Nothing found.')}</Note>}
    </Group>
  );
}

function Footer({ workbench, review, close }: Props): JSX.Element {
  const { trans } = workbench;
  const { target } = review.choices;
  const submit = async (): Promise<void> => {
    try {
      if (await review.submit()) {
        close();
      }
    } catch (error) {
      // While it is open, the review shows the refusal itself.
      if (review.isClosed) {
        void showErrorMessage(trans.__('Nothing was started'), error as Error);
      }
    }
  };
  return (
    <div className="jp-EmrSpark-reviewFooter">
      <span role="status">{statusOf(review, trans)}</span>
      <button
        className="jp-Dialog-button jp-mod-reject jp-mod-styled"
        onClick={close}
      >
        {trans.__('Close')}
      </button>
      {target !== 'new-cluster' && (
        <button
          className="jp-Dialog-button jp-mod-accept jp-mod-styled"
          disabled={!review.canSubmit}
          onClick={() => void submit()}
        >
          {target === 'batch'
            ? trans.__('Submit batch')
            : trans.__('Submit step')}
        </button>
      )}
    </div>
  );
}

function statusOf(review: ReviewModel, trans: TranslationBundle): string {
  const errors = review.findings.filter(({ severity }) => severity === 'error');
  if (review.isSending) {
    return trans.__('Submitting…');
  }
  if (!review.model.notebook.probe.isConnected) {
    return trans.__('Waiting for the kernel…');
  }
  if (review.questions.isWaiting) {
    return trans.__('Checking…');
  }
  if (errors.length) {
    return trans._n(
      '%1 check blocks the step.',
      '%1 checks block the step.',
      errors.length
    );
  }
  return review.choices.target === 'new-cluster'
    ? trans.__(
        'Nothing is launched from here: run the commands when you are ready.'
      )
    : '';
}
