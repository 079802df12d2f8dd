import type { Cell, Flavor } from '../notebook';

/** The magic that opens a cell. */
export interface Magic {
  /** Without its percent signs. */
  name: string;
  /** Whether it is written with `%%`. */
  wholeCell: boolean;
  /** The rest of its line. */
  args: string;
  /** The offsets of its first `%` and of the end of its line. */
  from: number;
  to: number;
}

/**
 * In sparkmagic's kernels only a cell's first character can start a magic
 * (UserCodeParser.get_code_to_run); plain IPython skips blank space first.
 */
export function readMagic(
  source: string,
  host: Flavor['host']
): Magic | undefined {
  const match = /^(\s*)(%%?)(\S*)(.*)/.exec(source);
  if (!match || (match[1] && host === 'kernel')) {
    return undefined;
  }
  const [line, space, percents, name, args] = match;
  return {
    name,
    wholeCell: percents === '%%',
    args: args.trim(),
    from: space.length,
    to: line.length
  };
}

const SESSION_MAGICS = new Set([
  'spark',
  'sql',
  'pretty',
  'send_to_spark',
  'display',
  'pyspark',
  'scalaspark',
  'rspark'
]);
const ADDS_SESSION = /^[ \t]*%(?:spark\b.*\badd\b|manage_spark)/m;

/** Whether running a cell starts a Livy session, or needs one. */
export function usesSession(cell: Cell, host: Flavor['host']): boolean {
  if (cell.type !== 'code' || !cell.source.trim()) {
    return false;
  }
  const magic = readMagic(cell.source, host);
  if (host === 'kernel') {
    return !magic || SESSION_MAGICS.has(magic.name);
  }
  return magic?.name === 'spark' && magic.wholeCell
    ? !isConfigureMagic(magic)
    : ADDS_SESSION.test(cell.source);
}

export function isConfigureMagic(magic: Magic): boolean {
  return (
    magic.wholeCell &&
    (magic.name === 'configure' ||
      (magic.name === 'spark' && /^config\b/i.test(magic.args)))
  );
}
