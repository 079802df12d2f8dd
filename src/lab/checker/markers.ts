import { type Diagnostic, setDiagnostics } from '@codemirror/lint';
import type { Text } from '@codemirror/state';
import type { Cell } from '@jupyterlab/cells';
import type { CodeMirrorEditor } from '@jupyterlab/codemirror';

import { withoutRepeats } from '../../core/configure/check/repeats';
import type { Finding } from '../../core/finding';
import type { Notebook } from '../../core/notebook';
import { applyFix } from '../common/findings';
import type { SparkNotebook } from '../host/spark-notebook';
import type { Workbench } from '../host/workbench';

/** Findings, and the notebook as it was when they were made. */
export interface Verdict {
  checked: Notebook;
  findings: readonly Finding[];
}

type Mark = Finding & { checked: Notebook };

const notebooks = new WeakMap<SparkNotebook, Markers>();

/** Underlines findings in the editor, in place of the last ones from the same `source`. */
export function showMarkers(
  workbench: Workbench,
  notebook: SparkNotebook,
  source: string,
  verdict: Verdict | undefined
): void {
  if (!notebooks.has(notebook)) {
    notebooks.set(notebook, new Markers(workbench, notebook));
  }
  notebooks.get(notebook)!.show(source, verdict);
}

class Markers {
  constructor(
    private readonly _workbench: Workbench,
    private readonly _notebook: SparkNotebook
  ) {
    _notebook.disposed.connect(() => {
      this._marks.clear();
      this._drawAll();
    });
  }

  show(source: string, verdict: Verdict | undefined): void {
    const marks = verdict?.findings
      .filter(({ cell, range }) => cell !== undefined && range)
      .map(finding => ({ ...finding, checked: verdict.checked }));
    this._marks.set(source, marks ?? []);
    this._drawAll();
  }

  private _drawAll(): void {
    const { content } = this._notebook.panel;
    this._byCell.clear();
    for (const mark of withoutRepeats([...this._marks.values()].flat())) {
      const { id } = mark.checked.cells[mark.cell!];
      this._byCell.set(id, [...(this._byCell.get(id) ?? []), mark]);
    }
    for (const cell of content.isDisposed ? [] : content.widgets) {
      if (!this._drawn.has(cell) && !this._byCell.has(cell.model.id)) {
        continue;
      }
      if (cell.editor) {
        this._draw(cell);
      } else if (!this._drawn.has(cell)) {
        // A cell that has never been on screen has no editor yet.
        this._drawn.set(cell, {});
        void cell.ready.then(() => this._draw(cell));
      }
    }
  }

  private _draw(cell: Cell): void {
    const view = (cell.editor as CodeMirrorEditor | null)?.editor;
    if (!view || cell.isDisposed) {
      return;
    }
    const text = cell.model.sharedModel.getSource();
    const marks = (this._byCell.get(cell.model.id) ?? []).filter(
      mark => mark.checked.cells[mark.cell!].source === text
    );
    // Drawing again would close a tooltip. Any edit, even one undone, may have erased a marker.
    const { doc } = view.state;
    const drawn = this._drawn.get(cell);
    const picture = JSON.stringify(
      marks.map(({ severity, message, range }) => [severity, message, range])
    );
    if (doc !== drawn?.doc || picture !== drawn.picture) {
      this._drawn.set(cell, { doc, picture });
      const diagnostics = marks.map(mark => this._diagnostic(mark, doc.length));
      view.dispatch(setDiagnostics(view.state, diagnostics));
    }
  }

  private _diagnostic(mark: Mark, length: number): Diagnostic {
    const { severity, message, range, fix, checked } = mark;
    const { commands } = this._workbench.app;
    return {
      from: Math.min(range!.from, length),
      to: Math.min(range!.to, length),
      severity,
      message,
      renderMessage: () => render(message),
      actions: fix && [
        {
          name: fix.label,
          apply: () =>
            void applyFix(commands, this._notebook, checked, mark, fix)
        }
      ]
    };
  }

  private readonly _marks = new Map<string, Mark[]>();
  private readonly _byCell = new Map<string, Mark[]>();
  private readonly _drawn = new WeakMap<
    Cell,
    { doc?: Text; picture?: string }
  >();
}

/** Text in which `backticks` mark code. */
function render(message: string): HTMLElement {
  const element = document.createElement('span');
  element.className = 'jp-EmrSpark-marker';
  message.split('`').forEach((part, index) => {
    const tag = index % 2 ? 'code' : 'span';
    element.appendChild(document.createElement(tag)).textContent = part;
  });
  return element;
}
