import { readMagic } from '../configure/magic';
import type { Finding, Fix } from '../finding';
import type { Flavor, Language, Notebook } from '../notebook';
import type { Advised } from './advise';
import type { Remedy } from './rule';

export const COPY_COMMAND = 'emr-spark:copy-advice';
const REPLAN_COMMAND = 'emr-spark:insert-config';

type RunTimeSettings = Extract<Remedy, { set: unknown }>['set'];

/** Where advice is given. */
export interface Place {
  notebook: Notebook;
  host: Flavor['host'];
  /** The session's language. */
  language: Language;
  cellId?: string | null;
}

/** Advice as a finding on its cell, with its remedy as a fix. */
export function toFinding(advice: Advised, place: Place): Finding {
  const { rule, severity, message, remedy } = advice;
  const { cells } = place.notebook;
  const index = cells.findIndex(({ id }) => id === place.cellId);
  const finding = {
    rule,
    severity,
    message,
    cell: index < 0 ? undefined : index
  };
  if (!remedy) {
    return finding;
  }
  if ('code' in remedy) {
    return { ...finding, fix: copy(remedy.code) };
  }
  if ('restart' in remedy) {
    return {
      ...finding,
      message: `${message} Running the new config restarts the session, and loses its variables.`,
      fix: { label: 'Replan', command: REPLAN_COMMAND, args: remedy.restart }
    };
  }
  const source = cells[index]?.source ?? '';
  const code = settingsCode(remedy.set, place.language);
  const overridden = Object.keys(remedy.set).find(key => source.includes(key));
  if (overridden) {
    // A cell inserted above would be undone by this one.
    return {
      ...finding,
      message: `${message} The cell names \`${overridden}\` itself, so paste the fix below that line.`,
      fix: copy(code)
    };
  }
  const header = place.host === 'ipython' ? sparkMagicFor(source) : '';
  return {
    ...finding,
    fix: { label: 'Insert the fix', newCell: header + code }
  };
}

function copy(code: string): Fix {
  return { label: 'Copy the code', command: COPY_COMMAND, args: { code } };
}

/** The magic that sends a cell to the same session as this one. */
function sparkMagicFor(source: string): string {
  const args = readMagic(source, 'ipython')?.args ?? '';
  const session = /(?:^|\s)(?:-s|--session)[ =](\S+)/.exec(args)?.[1];
  return session ? `%%spark -s ${session}\n` : '%%spark\n';
}

/** The code that changes settings in the live session, where nothing is lost. */
export function settingsCode(
  settings: RunTimeSettings,
  language: Language
): string {
  // A DataFrame that was collected keeps its plan, and the settings in it.
  const note = 'Holds for this session, for DataFrames built from here on.';
  return [
    `${language === 'scala' ? '//' : '#'} ${note}`,
    ...Object.entries(settings).map(([key, value]) =>
      language === 'r'
        ? `sql("SET ${key}=${value}")`
        : `spark.conf.set("${key}", "${value}")`
    )
  ].join('\n');
}
