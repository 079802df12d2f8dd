import type { Finding } from '../../finding';
import type { Notebook } from '../../notebook';
import type { ConfigureCell } from '../cell';
import { hostOf } from '../cell';
import { usesSession } from '../magic';

/** What follows from where a cell stands, and from the session that it would meet. */
export function checkPosition(
  notebook: Notebook,
  cells: readonly ConfigureCell[],
  hasSession = false
): Finding[] {
  const host = hostOf(notebook);
  const firstSpark = notebook.cells.findIndex(cell => usesSession(cell, host));
  const last = cells.at(-1);
  return cells.flatMap(({ index, magic }) => {
    const findings: Finding[] = [];
    const { from, to } = magic;
    const report = (
      severity: Finding['severity'],
      rule: string,
      message: string,
      fix?: Finding['fix']
    ): void => {
      findings.push({
        rule,
        severity,
        message,
        cell: index,
        range: { from, to },
        fix
      });
    };
    const isLate = firstSpark >= 0 && firstSpark < index;
    if (index !== last!.index) {
      report(
        'warning',
        'replaced',
        `Cell ${last!.index + 1} replaces all of these settings: the two are not merged.`
      );
    }
    if (magic.name === 'configure' && host === 'ipython') {
      const edits = [{ from, to, insert: '%%spark config' }];
      report(
        'warning',
        'wrong-kernel',
        "`%%configure` exists only in sparkmagic's kernels. In plain IPython write `%%spark config`.",
        { label: 'Use %%spark config', edits }
      );
    } else if (magic.name === 'configure' && !magic.args) {
      const fix = {
        label: 'Add -f',
        edits: [{ from, to, insert: '%%configure -f' }]
      };
      report(
        isLate || hasSession ? 'warning' : 'info',
        'no-force',
        'Without `-f`, sparkmagic refuses these settings once a session has started. With it, it ends that session and starts another.',
        fix
      );
    } else if (isLate) {
      const effect =
        magic.name === 'configure'
          ? 'so this one ends that session, with its variables and views'
          : 'and these settings reach only sessions added later';
      report(
        'warning',
        'after-spark-code',
        `Cell ${firstSpark + 1} has started a session, ${effect}. Move this cell above it.`
      );
    }
    return findings;
  });
}

/** In sparkmagic's kernels, anything above the magic sends the whole cell to Spark as code. */
export function checkBuried(notebook: Notebook): Finding[] {
  if (hostOf(notebook) !== 'kernel') {
    return [];
  }
  return notebook.cells.flatMap(({ type, source }, cell): Finding[] => {
    const from = type === 'code' ? source.indexOf('%configure') : -1;
    const above = source.slice(0, Math.max(from, 0));
    const lines = above.split('\n').map(line => line.trim());
    const isOpening =
      /^%?$/.test(lines.pop()!) &&
      lines.every(line => /^($|#|\/\/)/.test(line));
    if (from < 0 || above === '%' || !isOpening) {
      return [];
    }
    const to = from + '%configure'.length;
    return [
      {
        rule: 'misplaced-magic',
        severity: 'error',
        message:
          '`%%configure` works only at the very start of a cell, with both percent signs. Not even a comment or a blank line may come first.',
        cell,
        range: { from: from - Number(above.endsWith('%')), to },
        fix: {
          label: above.replace('%', '').trim()
            ? 'Remove what is above it'
            : 'Start the cell with %%configure',
          edits: [{ from: 0, to: from, insert: '%' }]
        }
      }
    ];
  });
}
