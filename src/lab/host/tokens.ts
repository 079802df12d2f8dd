import { Token } from '@lumino/coreutils';

import type { Workbench } from './workbench';

/** Defers a feature, and all of its code, until a Spark notebook is opened. */
export interface ISparkHost {
  whenNeeded(activate: (workbench: Workbench) => Promise<void>): void;
}

export const ISparkHost = new Token<ISparkHost>(
  'jupyterlab-emr-spark:ISparkHost',
  'The EMR Spark sidebar and the open Spark notebooks.'
);
