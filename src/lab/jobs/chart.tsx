import type { TranslationBundle } from '@jupyterlab/translation';
import React from 'react';

import type { Sample } from '../../core/advice/timeline';
import { formatDuration, MINUTE } from '../../core/duration';
import type { Report } from '../../remote/spark-application';

const LONGEST_SPAN = 10 * MINUTE;
/** A backlog can need thousands, which would flatten the rest. */
const HEADROOM = 1.3;

/** Executors over time, against what the backlog needs. */
export function ExecutorChart(props: {
  trans: TranslationBundle;
  report: Report;
}): JSX.Element {
  const { trans, report } = props;
  const { min, max, dynamic } = report.snapshot.settings;
  const minutes = Math.ceil((report.at - report.samples[0].at) / MINUTE) || 1;
  const span = Math.min(LONGEST_SPAN, minutes * MINUTE);
  const start = report.at - span;
  const samples = report.samples.filter(
    (_, index) => (report.samples[index + 1]?.at ?? Infinity) > start
  );
  const { executors, needed } = samples.at(-1)!;
  const peak = (key: keyof Sample): number =>
    Math.max(1, min, ...samples.map(sample => sample[key]));
  const cap = max < Infinity ? max : peak('needed');
  const top = HEADROOM * Math.max(peak('executors'), cap);

  // In percent of the chart's width and height.
  const x = (at: number): number => Math.max(0, (100 * (at - start)) / span);
  const y = (count: number): number => 100 - (100 * Math.min(count, top)) / top;
  const steps = (key: keyof Sample): string =>
    `M${x(samples[0].at)} 100${samples.map(sample => `H${x(sample.at)}V${y(sample[key])}`).join('')}H100`;
  const marks: [count: number, label: string][] = dynamic
    ? [
        [min, trans.__('min %1', min)],
        [max, trans.__('max %1', max)]
      ]
    : [];

  return (
    <figure className="jp-EmrSpark-chart">
      <div
        role="img"
        aria-label={trans.__(
          'Executors over the last %1',
          formatDuration(span)
        )}
      >
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          <path data-series="executors" d={`${steps('executors')}V100`} />
          <path data-series="needed" d={steps('needed')} />
        </svg>
        {marks
          .filter(([count]) => count < Infinity)
          .map(([count, label]) => (
            <span key={label} style={{ top: `${y(count)}%` }}>
              <span>{label}</span>
            </span>
          ))}
      </div>
      <figcaption>
        <span data-series="executors">
          {trans._n('%1 executor', '%1 executors', executors)}
        </span>
        <span data-series="needed">{trans.__('%1 needed', needed)}</span>
        <span>{trans.__('last %1', formatDuration(span))}</span>
      </figcaption>
    </figure>
  );
}
