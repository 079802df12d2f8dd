import type { TranslationBundle } from '@jupyterlab/translation';
import type { CommandRegistry } from '@lumino/commands';
import React from 'react';

import { total } from '../../core/sizing/cluster';
import { describeMemory } from '../../core/sizing/memory';
import type { Plan } from '../../core/sizing/plan';
import {
  Button,
  CommandButton,
  Fold,
  Note,
  Row,
  SourceTag,
  Stale
} from '../common/components';
import { useSignal } from '../common/hooks';
import { About } from './about';
import { Choices, Pinning } from './choices';
import { DescribeCluster } from './describe';
import type { PlanModel, Sizing } from './model';
import { NodeBars } from './node-bars';

export const INSERT_CONFIG = 'emr-spark:insert-config';

interface Props {
  model: PlanModel;
  commands: CommandRegistry;
  trans: TranslationBundle;
}

export function ClusterView(props: Props): JSX.Element {
  const { model, trans } = props;
  const { source, sizing, notebook } = model;
  useSignal(model.changed);
  useSignal(notebook.changed);
  const error = source.described ? undefined : source.error;
  return (
    <>
      <Stale error={error} trans={trans}>
        {sizing instanceof Error ? (
          <Note severity="error">{sizing.message}</Note>
        ) : (
          sizing && <Planned {...props} sizing={sizing} />
        )}
      </Stale>
      {!sizing && !error && (
        <Note>
          {notebook.probe.isConnected
            ? trans.__('Reading the cluster…')
            : trans.__('The cluster is read once the kernel is ready.')}
        </Note>
      )}
      <Fold
        key={String(!source.facts && !!source.error)}
        title={trans.__('Describe a cluster by hand')}
        open={!source.facts && !!source.error}
      >
        <DescribeCluster source={source} trans={trans} />
      </Fold>
    </>
  );
}

function Planned(props: Props & { sizing: Sizing }): JSX.Element {
  const { model, commands, trans, sizing } = props;
  const { cluster, result } = sizing;
  const { nodes } = cluster.value;
  const size = total(nodes.map(node => node.size));
  const plan = 'refused' in result ? undefined : result;
  const nearest = 'refused' in result && result.nearest;
  return (
    <>
      <div>
        {trans._n(
          '%1 node, %2 cores, %3',
          '%1 nodes, %2 cores, %3',
          nodes.length,
          size.cores,
          describeMemory(size.memory)
        )}{' '}
        <SourceTag source={cluster.source} />
      </div>
      {cluster.source === 'EMR API' && (
        <Note severity="warning">
          {trans.__(
            '%1 The plan takes the cluster to be idle, with EMR’s default settings.',
            model.source.facts?.yarnProblem
          )}
        </Note>
      )}
      <NodeBars
        cluster={plan?.cluster ?? cluster.value}
        plan={plan}
        trans={trans}
      />
      <Choices model={model} sizing={sizing} trans={trans} />
      <div role="status" className="jp-EmrSpark-stack">
        {plan && <Summary plan={plan} trans={trans} />}
        {'refused' in result && <Note severity="error">{result.refused}</Note>}
      </div>
      <Row>
        {nearest && (
          <Button
            onClick={() =>
              model.choose({
                pins: nearest.request.pins,
                share: nearest.request.share
              })
            }
          >
            {trans.__('Use %1', nearest.change)}
          </Button>
        )}
        <CommandButton commands={commands} id={INSERT_CONFIG} look="primary" />
      </Row>
      {plan && (
        <Fold title={trans.__('Why these numbers')}>
          {plan.reasons.map(({ label, value, why }) => (
            <div key={label} className="jp-EmrSpark-reason">
              <span>{label}</span> <strong>{value}</strong> <div>{why}</div>
            </div>
          ))}
        </Fold>
      )}
      <Pinning model={model} sizing={sizing} trans={trans} />
      <Fold title={trans.__('About this cluster')}>
        <About cluster={cluster} facts={model.source.facts} trans={trans} />
      </Fold>
    </>
  );
}

function Summary(props: { plan: Plan; trans: TranslationBundle }): JSX.Element {
  const { executors, executor, driver, warnings } = props.plan;
  return (
    <>
      <div>
        {props.trans._n(
          '%1 executor of %2 and %3; driver %4',
          '%1 executors of %2 and %3; driver %4',
          executors,
          props.trans._n('%1 core', '%1 cores', executor.cores),
          describeMemory(executor.heap),
          describeMemory(driver.heap)
        )}
      </div>
      {warnings.map(warning => (
        <Note key={warning} severity="warning">
          {warning}
        </Note>
      ))}
    </>
  );
}
