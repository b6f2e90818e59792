import type { Route } from '../../route.ts';
import { auditRoutes } from './audit.ts';
import { invitationRoutes } from './invitations.ts';
import { keyRoutes } from './keys.ts';
import { linkRoutes } from './links.ts';
import { memberRoutes } from './members.ts';
import { signInRoutes } from './sign-in.ts';

export const accountRoutes: Route[] = [
  ...signInRoutes,
  ...linkRoutes,
  ...memberRoutes,
  ...invitationRoutes,
  ...keyRoutes,
  ...auditRoutes,
];
