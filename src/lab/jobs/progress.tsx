import type { TranslationBundle } from '@jupyterlab/translation';
import React from 'react';

import type { CellRun } from '../../core/advice/cell-runs';
import {
  type Job,
  jobsOf,
  secondsOf,
  type Stage,
  stagesOf
} from '../../core/advice/metrics';
import { describeSeconds } from '../../core/advice/wording';
import type { Report } from '../../remote/spark-application';
import { Link, Meter, Note } from '../common/components';
import type { JobsModel } from './model';

const LIVE_STAGES = 3;
const LISTED_JOBS = 10;
const LISTED_STAGES = 10;

interface Props {
  trans: TranslationBundle;
  model: JobsModel;
}

/** The running job's progress, Livy's own in its place, or how the last cell went. */
export function Headline({ trans, model }: Props): JSX.Element {
  const { running } = model;
  const snapshot = model.error ? undefined : model.report?.snapshot;
  const active = snapshot?.jobs.filter(job => job.status === 'running') ?? [];
  if (snapshot && active.length) {
    const [job] = active;
    const stages = stagesOf(active, snapshot).filter(
      stage => stage.status === 'running'
    );
    return (
      <>
        <Line trans={trans} model={model} work={job} />
        {stages.slice(0, LIVE_STAGES).map(stage => (
          <Line key={stage.id} trans={trans} model={model} work={stage} />
        ))}
      </>
    );
  }
  if (running && snapshot) {
    const cell = cellName(trans, model, running);
    return (
      <Note>{trans.__('%1 is running, with no Spark job now.', cell)}</Note>
    );
  }
  if (running) {
    const text = trans.__(
      '%1 is running: %2% by Livy’s count.',
      cellName(trans, model, running),
      Math.round(100 * running.progress)
    );
    return (
      <>
        <Note>{text}</Note>
        <Meter value={running.progress} label={trans.__('Livy’s progress')} />
      </>
    );
  }
  const last = runOf(model, snapshot?.jobs.at(-1));
  if (!snapshot || !last) {
    return <Note>{trans.__('No Spark job is running.')}</Note>;
  }
  const jobs = jobsOf(last.statementIds, snapshot);
  const failed = jobs.some(job => job.status === 'failed');
  const cell = cellName(trans, model, last);
  const time = describeSeconds(secondsOf(jobs));
  return (
    <Note>
      {failed
        ? trans.__('%1 had a job fail.', cell)
        : trans._n(
            '%2 ran %1 job in %3.',
            '%2 ran %1 jobs in %3.',
            jobs.length,
            cell,
            time
          )}
    </Note>
  );
}

/** The newest jobs, each with its stages. */
export function JobList(props: Props & { report: Report }): JSX.Element {
  const { trans, model, report } = props;
  const jobs = report.snapshot.jobs.slice(-LISTED_JOBS).reverse();
  return (
    <>
      {jobs.map(job => (
        <div key={job.id}>
          {[job, ...stagesOf([job], report.snapshot).slice(-LISTED_STAGES)].map(
            (work, index) => (
              <Line key={index} trans={trans} model={model} work={work} />
            )
          )}
        </div>
      ))}
    </>
  );
}

function Line(props: Props & { work: Job | Stage }): JSX.Element {
  const { trans, model, work } = props;
  const { id, status, seconds, tasks } = work;
  const isStage = 'attempt' in work;
  const title = isStage ? trans.__('Stage %1', id) : trans.__('Job %1', id);
  const page = isStage
    ? `stages/stage/?id=${id}&attempt=${work.attempt}`
    : `jobs/job/?id=${id}`;
  const sparkUi = model.notebook.session?.reply?.appInfo?.sparkUiUrl;
  const run = isStage ? undefined : runOf(model, work);
  const isRunning = status === 'running';
  const facts = [
    trans.__('%1/%2 tasks', tasks.done, tasks.total),
    isRunning && trans.__('%1 running', tasks.running),
    tasks.failed > 0 && trans.__('%1 failed', tasks.failed),
    !isRunning && describeSeconds(seconds)
  ];
  return (
    <div
      className="jp-EmrSpark-work"
      data-kind={isStage ? 'stage' : 'job'}
      data-severity={status === 'failed' ? 'error' : undefined}
    >
      <span title={work.name}>
        {run && `${cellName(trans, model, run)} · `}
        {sparkUi ? (
          <Link href={`${sparkUi.replace(/\/$/, '')}/${page}`}>{title}</Link>
        ) : (
          title
        )}
      </span>
      <span>{facts.filter(Boolean).join(', ')}</span>
      {isRunning && <Meter value={tasks.done / tasks.total} label={title} />}
    </div>
  );
}

function runOf(model: JobsModel, job: Job | undefined): CellRun | undefined {
  return model.runs.find(run => run.statementIds.includes(Number(job?.group)));
}

function cellName(
  trans: TranslationBundle,
  { notebook }: JobsModel,
  { cellId }: CellRun
): string {
  const { widgets } = notebook.panel.content;
  const index = widgets.findIndex(cell => cell.model.id === cellId);
  return index < 0 ? trans.__('A cell') : trans.__('Cell %1', index + 1);
}
