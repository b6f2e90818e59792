/** How far a tool or a connector is open to someone. */
import { LEVELS, type Level } from '../../definitions/entry-meta.ts';
import type { Path } from '../../definitions/errors.ts';
import { own } from '../../definitions/json.ts';
import { reason, sentences } from '../../definitions/reason.ts';
import type { Role } from '../../definitions/roles.ts';
import { forbidden } from '../refusal.ts';
import type { Entry } from './entry.ts';
import { describeEntry } from './kinds.ts';

export interface Shares {
  organisation: Level;
  /** By member id. */
  people: Record<string, Level>;
}

export const FIRST_SHARES: Shares = { organisation: 'read', people: {} };

/** All that someone who may not read a tool is told of what answers for it. */
export const HIDDEN_REASON = reason('entries.simulationHidden');

const HIGHEST: Record<Role, Level> = { admin: 'edit', builder: 'edit', viewer: 'read', member: 'use' };

type Shared = Pick<Entry, 'kind' | 'name' | 'shares' | 'ownerId'>;
type Someone = { id: string | null; role: Role };

export const isShared = ({ kind }: Pick<Entry, 'kind'>): boolean => kind === 'tools' || kind === 'connectors';

export function levelOf(entry: Shared, { id, role }: Someone): Level {
  if (role === 'admin') return 'edit';
  const rank = Math.max(...givenLevels(entry, id).map((each) => LEVELS.indexOf(each)));
  return LEVELS[Math.min(rank, LEVELS.indexOf(HIGHEST[role]))] ?? 'none';
}

function givenLevels(entry: Shared, id: string | null): Level[] {
  if (entry.kind === 'builtins') return ['read'];
  if (!isShared(entry) || entry.ownerId === id) return ['edit'];
  return [entry.shares.organisation, own(entry.shares.people, id ?? '') ?? 'none'];
}

export const reaches = (entry: Shared, someone: Someone, wanted: Level): boolean =>
  LEVELS.indexOf(levelOf(entry, someone)) >= LEVELS.indexOf(wanted);

/** A viewer may read a tool, but calls nothing. */
export const mayCall = (entry: Shared, someone: Someone): boolean =>
  someone.role !== 'viewer' && reaches(entry, someone, 'use');

const REFUSALS = {
  use: 'entries.mayNotUse',
  read: 'entries.mayNotRead',
  edit: 'entries.mayNotEdit',
} as const;

export function demandLevel(
  entry: Shared,
  someone: Someone,
  wanted: keyof typeof REFUSALS,
  path?: Path,
): void {
  if (reaches(entry, someone, wanted)) return;
  const remedy = reason(isShared(entry) ? 'entries.askOwner' : 'entries.askAdmin');
  throw forbidden(sentences(reason(REFUSALS[wanted], { entry: describeEntry(entry) }), remedy), path);
}
