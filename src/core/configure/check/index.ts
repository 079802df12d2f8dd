import type { Finding } from '../../finding';
import { worstFirst } from '../../finding';
import { InputError } from '../../input-error';
import type { Notebook } from '../../notebook';
import type { Cluster, DeployMode } from '../../sizing/cluster';
import { EMR_DEFAULTS } from '../../sizing/cluster';
import type { ConfigureCell } from '../cell';
import { configureCells } from '../cell';
import type { LivyRequest } from '../request';
import { Checker } from './checker';
import { checkFit } from './fit';
import type { LivyContext } from './keys';
import { checkKeys } from './keys';
import { checkBuried, checkPosition } from './position';
import { checkSyntax } from './syntax';
import { checkValues } from './values';

/** What is known about the session that a cell would start. A check that lacks its fact is skipped. */
export interface CheckContext extends LivyContext {
  cluster?: Cluster;
  /** Needed only without a cluster. */
  deployMode?: DeployMode;
  /** The kernel's `session_configs_defaults`. */
  defaults?: LivyRequest;
  hasSession?: boolean;
}

/** Checks every %%configure cell of a notebook. */
export function checkConfigure(
  notebook: Notebook,
  context: CheckContext = {}
): Finding[] {
  const cells = configureCells(notebook);
  return worstFirst([
    ...checkBuried(notebook),
    ...cells.flatMap(cell => checkCell(cell, context)),
    ...checkPosition(notebook, cells, context.hasSession)
  ]);
}

export function checkCell(
  cell: ConfigureCell,
  context: CheckContext
): Finding[] {
  const { cluster, defaults } = context;
  try {
    const syntax = checkSyntax(cell);
    if (!cell.request) {
      return syntax;
    }
    const checker = new Checker(
      cell,
      cluster?.defaults ?? EMR_DEFAULTS,
      defaults
    );
    checkKeys(checker, context);
    checkValues(checker, cluster?.deployMode ?? context.deployMode);
    // A size that cannot be read would be judged by its default.
    const isReadable = !checker.findings.some(
      ({ rule, severity }) => severity === 'error' && rule.startsWith('memory-')
    );
    const fit = cluster && isReadable ? checkFit(cell, cluster, defaults) : [];
    return [...syntax, ...checker.findings, ...fit];
  } catch (error) {
    if (error instanceof InputError) {
      return [
        {
          rule: 'too-large',
          severity: 'error',
          message: error.message,
          cell: cell.index
        }
      ];
    }
    throw error;
  }
}
