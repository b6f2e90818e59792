import type { SessionView } from '../../../src/definitions/api/accounts.ts';
import { queries } from '../api/queries.ts';
import { hasExpired, organisation, request } from '../api/request.ts';
import { unsaved } from '../form/use-form.ts';
import { sharedValue } from '../ui/shared-value.ts';

const KEY = 'ensayo.organisation';

/** Undefined until the server has been asked, and null when nobody is signed in. */
export const session = sharedValue<SessionView | null | undefined>(undefined);

export function workIn(id: string): void {
  if (id === organisation.get()) return;
  // This tab keeps to its organisation, and a new tab starts in the last one chosen.
  for (const storage of [sessionStorage, localStorage]) storage.setItem(KEY, id);
  queries.clear();
  organisation.set(id);
}

/** A link, such as that of a notice, may name the organisation to start in. */
export function startSession(
  started: SessionView,
  organisationName: string | null = new URLSearchParams(location.search).get('organisation'),
): void {
  const remembered = sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY);
  const { organisations: all } = started;
  const chosen =
    all.find(({ name }) => name === organisationName) ?? all.find(({ id }) => id === remembered) ?? all[0];
  workIn(chosen?.id ?? '');
  session.set(started);
  hasExpired.set(false);
}

/** Loading the page afresh leaves nothing of this person's in memory. */
export async function signOut(): Promise<void> {
  await request('POST', '/api/auth/sign-out');
  unsaved.set(new Map());
  location.assign('/');
}
