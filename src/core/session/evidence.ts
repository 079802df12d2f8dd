import type { Limits } from './limits';
import type { Application, Session } from './types';

/** All that is known of a session that waits, failed to start or died. */
export interface Evidence {
  session: Session;
  limits: Limits;
  /** Livy's log, which ends with YARN's diagnostics. */
  log?: string[];
  app?: Application;
  /** The end of a cluster-mode driver's output. */
  driverLog?: string;
}

export interface Diagnosis {
  cause: string;
  /** The cause in one sentence. */
  summary: string;
  evidence?: string;
  fix: string;
}

/** A cause that shows itself in a line of text. */
export interface Symptom extends Omit<Diagnosis, 'evidence'> {
  pattern: RegExp;
}

const EVIDENCE_LENGTH = 300;

/** The first symptom that shows in the lines, with the part of its line that shows it. */
export function findSymptom(
  symptoms: readonly Symptom[],
  lines: readonly string[]
): Diagnosis | undefined {
  for (const { pattern, ...diagnosis } of symptoms) {
    for (const line of lines) {
      const at = line.search(pattern);
      if (at >= 0) {
        return { ...diagnosis, evidence: line.slice(at, at + EVIDENCE_LENGTH) };
      }
    }
  }
}

export function linesOf(...texts: (string | string[] | undefined)[]): string[] {
  return texts.flat().flatMap(text => text?.split('\n') ?? []);
}

/** The likeliest line to help when no symptom shows. */
export function lastError(lines: readonly string[]): string | undefined {
  return lines
    .filter(line => /^\S.*(Exception|Error)\b/.test(line))
    .at(-1)
    ?.slice(0, EVIDENCE_LENGTH);
}
