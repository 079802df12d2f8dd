import { ServerConnection } from '@jupyterlab/services';

import { identityOf, type Session } from '../../core/session/types';

const KEPT = 200;
const written = new Set<string>();

// Livy's `owner` is empty or shared on most clusters, so only what this browser
// saw a notebook start is known to be the user's. The base URL tells Hub users apart.
function storageKey(): string {
  return `jupyterlab-emr-spark:own:${ServerConnection.makeSettings().baseUrl}`;
}

/** Notebook names by session identity, oldest first. */
export function ownSessions(): Map<string, string> {
  return new Map(JSON.parse(localStorage.getItem(storageKey()) ?? '[]'));
}

export function rememberOwn(session: Session, notebookName: string): void {
  const identity = identityOf(session.endpoint, session);
  // One that was only attached to, with `%spark add -i`, has no `createdAt`.
  if (session.appId && session.createdAt && !written.has(identity)) {
    written.add(identity);
    const entries = [...ownSessions().set(identity, notebookName)];
    localStorage.setItem(storageKey(), JSON.stringify(entries.slice(-KEPT)));
  }
}
