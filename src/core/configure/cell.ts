import type { Flavor, Notebook } from '../notebook';
import { flavorOf } from '../notebook';
import type { Magic } from './magic';
import { isConfigureMagic, readMagic } from './magic';
import type { LivyRequest } from './request';
import { isObject } from './request';

/** A `%%configure` or `%%spark config` cell. */
export interface ConfigureCell {
  /** The position among all of the notebook's cells, from 0. */
  index: number;
  id: string;
  source: string;
  magic: Magic;
  /** Undefined when the body is not a strict JSON object. */
  request: LivyRequest | undefined;
}

export function hostOf(notebook: Notebook): Flavor['host'] {
  return flavorOf(notebook.kernelName, notebook.cells)?.host ?? 'kernel';
}

/** In notebook order. Each replaces the one before, so the last is in force. */
export function configureCells(notebook: Notebook): ConfigureCell[] {
  const host = hostOf(notebook);
  return notebook.cells.flatMap(({ id, type, source }, index) => {
    const magic = type === 'code' && readMagic(source, host);
    return magic && isConfigureMagic(magic)
      ? [{ index, id, source, magic, request: readRequest(source) }]
      : [];
  });
}

/** The request in a cell's source, or undefined when sparkmagic could not read it. */
export function readRequest(source: string): LivyRequest | undefined {
  try {
    const body: unknown = JSON.parse(source.slice(bodyStart(source)));
    return isObject(body) ? body : undefined;
  } catch {
    return undefined;
  }
}

/** Where the magic's line ends. */
export function bodyStart(source: string): number {
  return readMagic(source, 'ipython')?.to ?? 0;
}

/** The source of a new cell. */
export function writeConfigure(
  request: LivyRequest,
  host: Flavor['host'] = 'kernel'
): string {
  const magic = host === 'kernel' ? '%%configure -f' : '%%spark config';
  return `${magic}\n${JSON.stringify(request, null, 2)}`;
}
