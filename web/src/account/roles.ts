import type { Role } from '../../../src/definitions/roles.ts';
import type { Phrase } from '../words/t.ts';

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
