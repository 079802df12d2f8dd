import * as v from 'valibot';

import { InputError } from './input-error';
import type { Notebook } from './notebook';

export const MAX_NOTEBOOK_BYTES = 200 * 2 ** 20;
const MAX_CELL_CHARACTERS = 2 ** 20;

const NotebookFile = v.object({
  metadata: v.nullish(
    v.object({
      kernelspec: v.nullish(v.object({ name: v.nullish(v.string()) }))
    })
  ),
  cells: v.array(
    v.object({
      id: v.nullish(v.string()),
      cell_type: v.picklist(['code', 'markdown', 'raw']),
      source: v.union([v.string(), v.array(v.string())]),
      execution_count: v.nullish(v.number()),
      metadata: v.nullish(v.object({ tags: v.nullish(v.array(v.string())) }))
    })
  )
});

/** Reads the text of an .ipynb file. Line ends become `\n`, as in the editor. */
export function parseNotebook(text: string): Notebook {
  const result = v.safeParse(NotebookFile, parseJson(text));
  if (!result.success) {
    const [issue] = result.issues;
    throw new InputError(
      `This is not a version 4 notebook (${v.getDotPath(issue) ?? 'top level'}: ${issue.message}). Open and save it in JupyterLab.`
    );
  }
  const { metadata, cells } = result.output;
  return {
    kernelName: metadata?.kernelspec?.name ?? '',
    cells: cells.map((cell, index) => {
      const source = [cell.source].flat().join('').replace(/\r\n?/g, '\n');
      if (cell.cell_type === 'code' && source.length > MAX_CELL_CHARACTERS) {
        throw new InputError(
          `Cell ${index + 1} holds over a million characters of code. Move its data to a file.`
        );
      }
      return {
        id: cell.id ?? `cell-${index}`,
        type: cell.cell_type,
        source,
        tags: cell.metadata?.tags ?? [],
        executionCount: cell.execution_count ?? null
      };
    })
  };
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(
      `This is not a notebook: its JSON does not parse (${(error as Error).message}). Give an .ipynb file saved as UTF-8.`
    );
  }
}
