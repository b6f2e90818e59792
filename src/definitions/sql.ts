import * as z from 'zod';
import type { AddressGuard } from './address-guard.ts';
import { settings } from './parse.ts';
import { mayBeLost, reference } from './references.ts';
import { toolFace } from './tool-face.ts';
import { name } from './values.ts';

export const DIALECT_NAMES = { sqlite: 'SQLite', postgres: 'PostgreSQL', mysql: 'MySQL' } as const;

export type Dialect = keyof typeof DIALECT_NAMES;

export const sqlLimits = {
  rows: 1000,
  mostRows: 1_000_000,
  timeoutMs: 60_000,
  /** Statements under way on one server, or on all SQLite files together. */
  atOnce: 16,
  connectMs: 10_000,
} as const;

export const sqlTool = settings({
  type: z.literal('sql'),
  ...toolFace,
  connection: mayBeLost(reference('files')).describe(
    'sqlite:FILE (the file has to exist), postgres://… or mysql://…. It is read at the first real call.',
  ),
  query: name
    .optional()
    .describe(
      'One statement. :name is bound to the argument of that name, or to NULL if it was left out. A tool with no input takes text, as :input. Without query and input, the model writes the SQL, in a code fence or not.',
    ),
  dialect: z
    .enum(['sqlite', 'postgres', 'mysql'])
    .optional()
    .describe('The dialect that the model is told. Give it when connection starts with a variable.'),
  maxRows: z
    .int()
    .min(1)
    .max(sqlLimits.mostRows)
    .optional()
    .describe('The result is cut after this many rows. The default is 1,000, and the most is 1,000,000.'),
});

export type SqlToolDefinition = z.output<typeof sqlTool> & { connection: string };

/** A database tool's statement without its connection, so that a sandbox can run it on a copy. */
export interface SqlStatement {
  query: string | undefined;
  readOnly: boolean;
  maxRows: number;
  /** Undefined when only a variable could tell. */
  dialect: Dialect | undefined;
}

export interface DatabaseAddress {
  dialect: Dialect;
  /** A server's URL, or the absolute path of a SQLite file. */
  location: string;
  /** Limits the hosts that may be reached, where someone other than the operator may have given the address. */
  guard?: AddressGuard | undefined;
}
