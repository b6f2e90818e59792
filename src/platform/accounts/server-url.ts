/** Where people reach the server that started last, for commands that print a link to it. */
import { readMeta, writeMeta } from '../store/meta.ts';
import type { Db } from '../store/tables.ts';

const KEY = 'server url';

export const noteServerUrl = (db: Db, url: string): Promise<void> => writeMeta(db, KEY, url);

export const lastServerUrl = (db: Db): Promise<string | undefined> => readMeta(db, KEY);
