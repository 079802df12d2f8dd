import { advance, type Report, type Run } from './run';

/** The service said no, or was never reached: it certainly started nothing. */
export class Refusal extends Error {}

export interface Submission {
  upload(): Promise<void>;
  /** One request, never retried. Resolves to the new id; only a `Refusal` means that there is none. */
  send(): Promise<string>;
  /** Looks for the run by its unique name. */
  find(): Promise<Report | null>;
  wait(milliseconds: number): Promise<void>;
}

/** Where runs are kept. It must have written by the time that it returns. */
export interface Journal {
  get(tag: string): Run | undefined;
  put(run: Run): void;
  delete(tag: string): void;
}

/** The pause before each search for a run whose reply was lost. */
const SEARCHES = [0, 2000, 6000];

/**
 * Sends a run at most once. AddJobFlowSteps has no idempotency token, so the run
 * is written down first, a run that is written down is never sent again, and a
 * lost reply is made good by looking, not by resending.
 *
 * Rejects only when nothing was started; the same run may then be tried again.
 */
export async function submitOnce(
  run: Run,
  submission: Submission,
  journal: Journal
): Promise<Run> {
  if (!journal.get(run.tag)) {
    await submission.upload();
  }
  const earlier = journal.get(run.tag);
  if (earlier) {
    return earlier;
  }
  journal.put({ ...run, state: 'sending' });

  const report = await submission.send().then(
    (id): Report => ({ state: 'pending', id }),
    error => {
      if (error instanceof Refusal) {
        journal.delete(run.tag);
        throw error;
      }
      return search(submission);
    }
  );
  // Another page, or YARN, may have brought news meanwhile.
  const latest = journal.get(run.tag) ?? run;
  const waiting = latest.state === 'sending';
  const sent = advance(
    waiting ? { ...latest, state: 'unknown' } : latest,
    latest.reported ? undefined : report,
    undefined
  );
  try {
    journal.put(sent);
  } catch {
    // A rejection would say that nothing was started. The first record stands, and is followed.
  }
  return sent;
}

async function search(submission: Submission): Promise<Report | undefined> {
  for (const pause of SEARCHES) {
    await submission.wait(pause);
    const report = await submission.find().catch(() => undefined);
    if (report) {
      return report;
    }
  }
  return undefined;
}
