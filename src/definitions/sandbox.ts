import * as z from 'zod';
import { settings } from './parse.ts';
import { mayBeLost, reference } from './references.ts';
import type { DatabaseAddress } from './sql.ts';

export const sandbox = settings({
  type: z.literal('sandbox'),
  seed: mayBeLost(reference('files')).describe(
    'What each attempt starts from. A SQLite file is copied, and the copy can open no other file. A .sql file is run on a new SQLite database. A postgres://… template is copied on its server, as ensayo_sandbox_….',
  ),
});

export type SandboxDefinition = z.output<typeof sandbox>;

export interface Seed extends DatabaseAddress {
  /** Present for an upload, which has no path of its own. It is written to a file for as long as `work` lasts. */
  lend?<Result>(work: (file: string) => Promise<Result>): Promise<Result>;
}

/** A sandbox that is ready to answer. */
export interface SandboxSimulation {
  type: 'sandbox';
  /** Reads the setting, so it throws if a variable in it is not set. */
  seed(): Seed;
}
