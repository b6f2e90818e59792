/** Opens the store that a command's flags name. */
import { join, resolve } from 'node:path';
import { keepOpen } from '../../context/resources.ts';
import { dialectOf } from '../../integrations/sql/address.ts';
import { createLog } from '../../platform/log.ts';
import { openPlatform, type Platform } from '../../platform/platform.ts';
import type { StorePlace } from '../../platform/store/store.ts';
import { projectFolder } from '../../project/files/project-file.ts';
import { type CommonOptions, usageError } from '../command.ts';

export interface StoreFlags extends CommonOptions {
  data?: string;
  database?: string;
  logLevel?: string;
}

export function placeOf({ data, database, project }: StoreFlags): StorePlace {
  if (database && data !== undefined)
    throw usageError('Give either --data or --database (or ENSAYO_DATABASE), not both.');
  if (!database) {
    const folder = data ?? (process.env.ENSAYO_DATA || join(projectFolder(project), '.ensayo', 'server'));
    return { kind: 'sqlite', folder: resolve(folder) };
  }
  if (dialectOf(database) === 'postgres') return { kind: 'postgres', url: database };
  throw usageError('--database takes postgres://…. For the embedded store, use --data.');
}

/** It is closed when the command ends. */
export async function openStore(flags: StoreFlags): Promise<Platform> {
  const place = placeOf(flags);
  const log = createLog(flags.logLevel);
  const platform = await openPlatform({ place, log, secret: process.env.ENSAYO_SECRET });
  keepOpen(platform.close);
  return platform;
}
