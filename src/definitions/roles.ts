/** The roles in an organisation, and which of them have each permission. */

export const ROLES = ['admin', 'builder', 'viewer', 'member'] as const;
export type Role = (typeof ROLES)[number];

export const PERMISSIONS = {
  belong: ROLES,
  /** Look at tools, agents and evaluations, and at runs without their answers. */
  see: ['admin', 'builder', 'viewer'],
  /** Chat and the toolbox. */
  use: ['admin', 'builder', 'member'],
  /** Change tools, agents and evaluations; start runs, and read their answers. */
  build: ['admin', 'builder'],
  administer: ['admin'],
} as const satisfies Record<string, readonly Role[]>;

export type Permission = keyof typeof PERMISSIONS;
