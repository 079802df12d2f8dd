import { existsSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export const ROOT = dirname(__dirname);

const link = join(ROOT, '.sandbox');
if (!existsSync(link)) {
  mkdirSync(link);
}
/** All that is installed or written. Checkouts may share it through a link. */
export const STATE = realpathSync(link);
export const TOOLS = join(STATE, 'tools');
export const PYTHON_BIN = join(TOOLS, 'python/bin');
export const PYTHON = join(PYTHON_BIN, 'python');

/** Writes files by their paths under `folder`. An object is written as JSON. */
export function writeFiles(
  folder: string,
  files: Record<string, string | object>
): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(
      path,
      typeof content === 'string' ? content : JSON.stringify(content, null, 2)
    );
  }
}
