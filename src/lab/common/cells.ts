import type { NotebookPanel } from '@jupyterlab/notebook';

import type { ConfigureChange } from '../../core/configure/merge';
import { applyEdits, type Range, type TextEdit } from '../../core/finding';
import { InputError } from '../../core/input-error';

/** Inserts a code cell and selects it. It is not run. */
export function insertCell(
  panel: NotebookPanel,
  index: number,
  source: string
): void {
  requireWritable(panel);
  panel.model!.sharedModel.insertCell(index, {
    cell_type: 'code',
    source,
    metadata: { trusted: true }
  });
  // In a long notebook, inserting and selecting each take JupyterLab a frame or two.
  setTimeout(() => void revealCell(panel, index));
}

/** Edits a cell as one undo step, unless its text is no longer `expected`. */
export function editCell(
  panel: NotebookPanel,
  index: number,
  expected: string,
  edits: readonly TextEdit[]
): void {
  requireWritable(panel, index);
  const cell = panel.model!.sharedModel.cells[index];
  if (cell?.getSource() !== expected) {
    throw new InputError(
      'The cell has changed since, so it was left alone. Try again.'
    );
  }
  const { undoManager } = cell as { undoManager?: { stopCapturing(): void } };
  undoManager?.stopCapturing();
  cell.setSource(applyEdits(expected, edits));
  undoManager?.stopCapturing();
  void revealCell(panel, index);
}

/** Inserts the %%configure cell, or edits the one that is there. */
export function writeChange(
  panel: NotebookPanel,
  { action, index, before, after, edits }: ConfigureChange
): void {
  if (action === 'insert') {
    insertCell(panel, index, after);
  } else {
    editCell(panel, index, before, edits);
  }
}

/** Scrolls to a cell and gives it the keyboard, and with `range` puts the cursor there. */
export async function revealCell(
  { content }: NotebookPanel,
  index: number,
  range?: Range
): Promise<void> {
  content.deselectAll();
  content.activeCellIndex = index;
  content.activate();
  await content.scrollToItem(index).catch(() => undefined);
  const cell = content.widgets[index];
  await cell?.ready;
  // A cell that had not been rendered yet is placed by an estimate of its height.
  cell?.node.scrollIntoView({ block: 'nearest' });
  const start = range && cell?.editor?.getPositionAt(range.from);
  const end = range && cell?.editor?.getPositionAt(range.to);
  if (start && end) {
    content.mode = 'edit';
    cell.editor!.setSelection({ start, end });
    cell.editor!.focus();
  }
}

function requireWritable({ model }: NotebookPanel, index?: number): void {
  const cell = index === undefined ? undefined : model?.cells.get(index);
  if (!model || model.readOnly || cell?.getMetadata('editable') === false) {
    throw new InputError(
      'The notebook or cell is read-only. Make it editable, or work on a copy.'
    );
  }
}
