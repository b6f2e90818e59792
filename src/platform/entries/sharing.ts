/** How far a tool or a connector is open to someone. */
import * as z from 'zod';
import { LEVELS, type Level } from '../../definitions/entry-meta.ts';
import type { Path } from '../../definitions/errors.ts';
import { own } from '../../definitions/json.ts';
import type { Role } from '../../definitions/roles.ts';
import { forbidden } from '../refusal.ts';
import type { Entry } from './entry.ts';
import { KINDS } from './kinds.ts';

export const level = z.enum(LEVELS);

export interface Shares {
  organisation: Level;
  /** By member id. */
  people: Record<string, Level>;
}

export const FIRST_SHARES: Shares = { organisation: 'read', people: {} };

/** All that someone who may not read a tool is told of what answers for it. */
export const HIDDEN_REASON = 'you cannot see whether it has a simulated version';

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

export function demandLevel(entry: Shared, someone: Someone, wanted: Level, path?: Path): void {
  if (reaches(entry, someone, wanted)) return;
  const named = `${KINDS[entry.kind].noun} "${entry.name}"`;
  const remedy = isShared(entry) ? 'Ask its owner or an admin to share it with you.' : 'Ask an admin.';
  throw forbidden(`You may not ${wanted} the ${named}. ${remedy}`, path);
}
