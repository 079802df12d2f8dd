import type { Range } from '../../finding';
import { checkText } from './literals';
import type { Reading } from './reading';
import { report } from './reading';
import type { Write } from './types';

const SHOWN_ROWS = 20;

const COMMENT_OR_QUOTE =
  /--.*|\/\*[^]*?(?:\*\/|$)|'(?:[^'\\]|\\[^])*'?|"(?:[^"\\]|\\[^])*"?|`[^`]*`?/g;
const COMMAND =
  /^(create|drop|alter|insert|merge|update|delete|use|truncate|cache|uncache|refresh|msck|analyze|add|load)\b/i;
const WRITE =
  /(?:\binsert\s+(into|overwrite)(?:\s+table|(?:\s+local)?\s+(directory))?|^\s*(?:create\s+(?:or\s+replace\s+)?(?:external\s+)?table(?:\s+if\s+not\s+exists)?|replace\s+table|update|delete\s+from)|\bmerge\s+into)\s+([^\s(;]+)/dgi;
const LOCATION = /^\s*create\b[^]*?\blocation\s+(['"]\S*['"])/di;
/** A Python escape that is well formed, one that is not, an unknown one, or a closing quote. */
const PYTHON_SYNTAX =
  /\\(?:[\n\\'"abfnrtv0-7]|x\p{AHex}{2}|u\p{AHex}{4}|U\p{AHex}{8}|N\{[\w -]+\})|(\\[xuUN])|(\\)|"""/gu;

/** Blanks comments and fills quotes, keeping every offset. */
function skeleton(sql: string): string {
  return sql.replace(COMMENT_OR_QUOTE, found =>
    /^[-/]/.test(found)
      ? ' '.repeat(found.length)
      : found[0].padEnd(found.length - 1, '_') + found.slice(1).slice(-1)
  );
}

/** What a statement writes. */
export function sqlWrites(sql: string): Omit<Write, 'cell' | 'range'>[] {
  const bare = skeleton(sql);
  const group = (match: RegExpMatchArray, index: number): string =>
    sql.slice(...match.indices![index]).replace(/[`'"]/g, '');
  const location = LOCATION.exec(bare);
  return [...bare.matchAll(WRITE)].map(match => ({
    kind: match[2] || location ? 'path' : 'table',
    target: location ? group(location, 1) : group(match, 3),
    mode: match[1] && (/into/i.test(match[1]) ? 'append' : 'overwrite')
  }));
}

/**
 * sparkmagic pastes the query into a Python string that is not raw
 * (SQLQuery._pyspark_command). So does the script, so escapes mean the same.
 */
export function readSql(
  reading: Reading,
  start: number,
  { quiet, rows }: { quiet: boolean; rows: number }
): void {
  const { source, edits } = reading;
  const sql = source.slice(start).trimEnd();
  const bare = skeleton(sql);
  const at = (offset: number, length: number): Range => ({
    from: start + offset,
    to: start + offset + length
  });
  if (!bare.trim()) {
    reading.leftOut = 'holds no query';
    return;
  }
  const second = /;\s*[^\s;]/.exec(bare);
  if (second && !/^\s*(begin|set)\b/i.test(bare)) {
    report(
      reading,
      'error',
      'several-statements',
      at(second.index, 1),
      'Spark runs one SQL statement at a time. Give each its own cell.'
    );
  }
  edits.push({ from: 0, to: start, insert: 'spark.sql("""' });
  for (const match of sql.matchAll(PYTHON_SYNTAX)) {
    const [found, malformed, unknown] = match;
    const range = at(match.index, found.length);
    if (malformed) {
      report(
        reading,
        'error',
        'syntax',
        range,
        `sparkmagic reads \`${found}\` as a broken Python escape. Double the backslash.`
      );
    } else if (unknown || found === '"""') {
      edits.push({ ...range, insert: found.replace(/./g, '\\$&') });
    }
  }
  // A query is lazy: it runs, as it did in the notebook, only when rows are fetched.
  const count = rows > 0 ? Math.min(rows, SHOWN_ROWS) : SHOWN_ROWS;
  const fetch = quiet ? `.take(${count})` : `.show(${count}, truncate=False)`;
  const end = `\n""")${COMMAND.test(bare.trim()) ? '' : fetch}`;
  edits.push({ from: start + sql.length, to: source.length, insert: end });
  const range = at(sql.length - sql.trimStart().length, sql.trim().length);
  reading.data.push({ range, writes: true, kind: 'sql', target: [sql] });
  // OPTIONS (password 'x') needs no equals sign.
  reading.findings.push(
    ...checkText(sql.trim().replace(/(?<=\w'?) (?=')/g, '='), range)
  );
}
