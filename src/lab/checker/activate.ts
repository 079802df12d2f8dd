import { Notification } from '@jupyterlab/apputils';

import { revealCell } from '../common/cells';
import { applyFix } from '../common/findings';
import type { Workbench } from '../host/workbench';
import { checkerOf } from './model';

export function activate(workbench: Workbench): void {
  const { app, trans } = workbench;
  workbench.perNotebook(notebook => checkerOf(workbench, notebook));

  workbench.addCommand('emr-spark:check-config', {
    label: trans.__('Check Spark config'),
    isEnabled: notebook => {
      const { hasCell, findings } = checkerOf(workbench, notebook);
      return hasCell || findings.length > 0;
    },
    execute: async notebook => {
      const [first] = checkerOf(workbench, notebook).check();
      if (first) {
        await revealCell(notebook.panel, first.cell!, first.range);
      }
      Notification.emit(
        first?.message.replaceAll('`', '') ??
          trans.__('No problem found in the Spark config.'),
        first?.severity ?? 'success',
        { autoClose: 6000 }
      );
    }
  });

  workbench.addCommand('emr-spark:fix-config', {
    label: trans.__('Fix the first problem in the Spark config'),
    isEnabled: notebook =>
      checkerOf(workbench, notebook).findings.some(({ fix }) => fix),
    execute: async notebook => {
      const checker = checkerOf(workbench, notebook);
      const finding = checker.check().find(({ fix }) => fix);
      if (finding?.fix) {
        await applyFix(
          app.commands,
          notebook,
          checker.checked,
          finding,
          finding.fix
        );
      }
    }
  });
}
