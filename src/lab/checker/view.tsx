import React from 'react';

import { FindingList } from '../common/findings';
import { useSignal } from '../common/hooks';
import type { SparkNotebook } from '../host/spark-notebook';
import type { Workbench } from '../host/workbench';
import { checkerOf } from './model';

/** What is wrong with the notebook's %%configure cells; nothing when all is well. */
export function ConfigureFindings(props: {
  workbench: Workbench;
  notebook: SparkNotebook;
}): JSX.Element {
  const { changed, checked, findings } = checkerOf(
    props.workbench,
    props.notebook
  );
  useSignal(changed);
  return <FindingList {...props} checked={checked} findings={findings} />;
}
