/** What the app calls the roles, the levels of sharing and the types of tool. */

import type { Level } from '../../../src/definitions/entry-meta.ts';
import type { Role } from '../../../src/definitions/roles.ts';
import type { Phrase } from './t.ts';

export const ROLES: Record<Role, Phrase> = {
  admin: 'Admin',
  builder: 'Builder',
  viewer: 'Viewer',
  member: 'Member',
};

export const ROLE_MEANINGS: Record<Role, Phrase> = {
  admin: 'An admin can do everything.',
  builder: 'A builder makes and changes tools, agents and evaluations.',
  viewer: 'A viewer sees the engine room, and runs without their answers.',
  member: 'A member chats, and uses the toolbox.',
};

/** From the lowest. */
export const LEVELS: Record<Level, Phrase> = {
  none: 'No access',
  use: 'Use, without seeing its content',
  read: 'Read',
  edit: 'Edit',
};

export const PERSONAL_LEVELS: Record<Level, Phrase> = { ...LEVELS, none: 'Only what everyone has' };

export const TOOL_TYPES = {
  http: 'API',
  sql: 'Database',
  agent: 'Agent',
  module: 'Function',
} as const satisfies Record<string, Phrase>;
