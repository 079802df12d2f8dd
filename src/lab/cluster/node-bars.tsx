import type { TranslationBundle } from '@jupyterlab/translation';
import React from 'react';

import type { Cluster } from '../../core/sizing/cluster';
import { type NodeRow, nodeRows } from '../../core/sizing/layout';
import { describeMemory } from '../../core/sizing/memory';
import type { Plan } from '../../core/sizing/plan';

type Holder = 'others' | 'driver' | 'mine';
type Part = [holder: Holder, memory: number, pieces?: number];

/** More executors than this in one bar are drawn as one block. */
const MAX_PIECES = 12;

/** The nodes' memory as it is held now, beside how the plan would hold it. */
export function NodeBars(props: {
  cluster: Cluster;
  plan?: Plan;
  trans: TranslationBundle;
}): JSX.Element {
  const { cluster, plan, trans } = props;
  const rows = nodeRows(cluster, plan);
  const names: Record<Holder, string> = {
    mine: trans.__('Mine'),
    driver:
      cluster.deployMode === 'cluster' ? trans.__('Driver') : trans.__('AM'),
    others: trans.__('Others')
  };
  const widest = Math.max(...rows.map(row => row.memory / row.nodes));
  const bar = (row: NodeRow, parts: Part[]): JSX.Element => {
    const held = parts.filter(([, memory]) => memory > 0);
    const free = held.reduce((free, [, memory]) => free - memory, row.memory);
    const label = [
      ...held.map(
        ([holder, memory]) => `${names[holder]} ${describeMemory(memory)}`
      ),
      trans.__('Free %1', describeMemory(free))
    ].join(', ');
    // Larger nodes get longer bars, but none is too short to read.
    const width = `${40 + (60 * row.memory) / row.nodes / widest}%`;
    return (
      <div
        className="jp-EmrSpark-bar"
        role="img"
        aria-label={label}
        title={label}
        style={{ width }}
      >
        {held.flatMap(([holder, memory, count = 1]) => {
          const pieces = count > MAX_PIECES ? 1 : count;
          return Array.from({ length: pieces }, (_, index) => (
            <span
              key={holder + index}
              data-holder={holder}
              style={{ width: `${(100 * memory) / pieces / row.memory}%` }}
            />
          ));
        })}
      </div>
    );
  };
  return (
    <div>
      <table className="jp-EmrSpark-nodes">
        <thead>
          <tr>
            <th>{trans.__('Nodes')}</th>
            <th>{trans.__('Now')}</th>
            <th>{trans.__('Plan')}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              <th scope="row" title={row.name}>
                {row.nodes > 1 && <div>{row.nodes} ×</div>}
                {row.size
                  ? trans.__(
                      '%1c, %2',
                      row.size.cores,
                      describeMemory(row.size.memory)
                    )
                  : trans.__('other sizes')}
              </th>
              <td>
                {bar(row, [
                  ['others', row.others],
                  ['mine', row.mine]
                ])}
              </td>
              <td>
                {bar(row, [
                  ['others', row.others],
                  ['driver', row.master],
                  ['mine', row.executorMemory, row.executors]
                ])}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <div className="jp-EmrSpark-legend" aria-hidden>
        {Object.entries({ ...names, free: trans.__('Free') }).map(
          ([holder, name]) => (
            <span key={holder}>
              <span data-holder={holder} /> {name}
            </span>
          )
        )}
      </div>
    </div>
  );
}
