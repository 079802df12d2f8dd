import type { TranslationBundle } from '@jupyterlab/translation';
import React, { useId, useState } from 'react';

import type { DeployMode } from '../../core/sizing/cluster';
import {
  findInstanceType,
  INSTANCE_TYPES
} from '../../core/sizing/instance-types';
import {
  type TypedCluster,
  typedCluster
} from '../../core/sizing/typed-cluster';
import { Button, Note, Row } from '../common/components';
import { Field } from '../common/fields';
import type { ClusterSource } from './cluster-source';

/** Asks for an instance type and a node count, for where YARN cannot be reached. */
export function DescribeCluster(props: {
  source: ClusterSource;
  trans: TranslationBundle;
}): JSX.Element {
  const { source, trans } = props;
  const { described, facts } = source;
  const types = useId();
  const [typed, setTyped] = useState<TypedCluster>({
    instanceType: described?.nodes[0].name ?? '',
    nodes: `${described?.nodes.length ?? ''}`
  });
  const [mode, setMode] = useState<DeployMode>(
    described?.deployMode ?? facts?.deployMode.value ?? 'cluster'
  );
  const [problem, setProblem] = useState<string>();
  const figures: [string, string] = [
    trans.__('vCPUs'),
    trans.__('YARN memory')
  ];
  const isUnlisted =
    typed.instanceType.includes('.') && !findInstanceType(typed.instanceType);
  const field = (
    label: string,
    key: keyof TypedCluster,
    placeholder: string
  ): JSX.Element => (
    <Field label={label}>
      <input
        className="jp-EmrSpark-input"
        required
        list={key === 'instanceType' ? types : undefined}
        placeholder={placeholder}
        value={typed[key] ?? ''}
        onChange={({ target }) => setTyped({ ...typed, [key]: target.value })}
      />
    </Field>
  );
  const submit = (event: React.FormEvent): void => {
    event.preventDefault();
    const { instanceType, nodes } = typed;
    try {
      source.describe(
        typedCluster(
          isUnlisted ? typed : { instanceType, nodes },
          mode,
          figures
        )
      );
      setProblem(undefined);
    } catch (error) {
      setProblem((error as Error).message);
    }
  };
  return (
    <form className="jp-EmrSpark-stack" onSubmit={submit}>
      {field(trans.__('Instance type'), 'instanceType', 'm5.xlarge')}
      <datalist id={types}>
        {[...INSTANCE_TYPES.keys()].map(name => (
          <option key={name} value={name} />
        ))}
      </datalist>
      {field(trans.__('Worker nodes'), 'nodes', '3')}
      {isUnlisted && (
        <>
          <Note>
            {trans.__('This type is not listed. Give one node’s figures.')}
          </Note>
          {field(figures[0], 'vcpus', '4')}
          {field(figures[1], 'yarnMemory', '12288M')}
        </>
      )}
      <Field label={trans.__('Deploy mode')}>
        <select
          className="jp-EmrSpark-input"
          value={mode}
          onChange={({ target }) => setMode(target.value as DeployMode)}
        >
          <option>cluster</option>
          <option>client</option>
        </select>
      </Field>
      {problem && (
        <div role="alert">
          <Note severity="error">{problem}</Note>
        </div>
      )}
      <Row>
        <Button type="submit">{trans.__('Plan for this')}</Button>
        {described && (
          <Button look="link" onClick={() => source.describe(undefined)}>
            {trans.__('Use the live cluster')}
          </Button>
        )}
      </Row>
    </form>
  );
}
