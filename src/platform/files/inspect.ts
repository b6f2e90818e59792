/** Finds out what an upload is. A database or a script that cannot be used is refused now, and not in some run. */

import { stat } from 'node:fs/promises';
import { invalid } from '../../definitions/errors.ts';
import { asSentence, causeOf, failure, theirWords } from '../../definitions/failures.ts';
import { inMib } from '../../definitions/limits.ts';
import { reason } from '../../definitions/reason.ts';
import { copyOf } from '../../integrations/sql/copy.ts';
import { runQuery } from '../../integrations/sql/database.ts';
import { sha256Of } from '../store/hash.ts';
import { FILE_BYTES, type FileDefinition } from './bytes.ts';
import { lend } from './lend.ts';

const SQLITE_HEADER = Buffer.from('SQLite format 3\0');
const CHECK_MS = 20_000;

export async function inspect(name: string, bytes: Buffer): Promise<FileDefinition> {
  const format = formatOf(name, bytes);
  const signal = AbortSignal.timeout(CHECK_MS);
  if (format !== 'other') {
    const check = format === 'sqlite' ? checkDatabase : checkScript;
    await lend({ name, format, bytes }, (path) => check(path, signal)).catch((error: unknown) => {
      const cause = signal.aborted
        ? reason('files.checkTooSlow', { seconds: CHECK_MS / 1000 })
        : causeOf(error);
      throw invalid([], reason('files.unusable', { cause: asSentence(cause) }));
    });
  }
  return { sha256: sha256Of(bytes), bytes: bytes.length, format };
}

function formatOf(name: string, bytes: Buffer): FileDefinition['format'] {
  if (bytes.length === 0) throw invalid([], reason('files.empty'));
  if (/^--[\w'+-]+\r\ncontent-disposition: form-data/i.test(bytes.toString('latin1', 0, 200)))
    throw invalid([], reason('files.isForm'));
  if (bytes.subarray(0, SQLITE_HEADER.length).equals(SQLITE_HEADER)) return 'sqlite';
  if (/\.(?:db|sqlite)3?$/i.test(name)) throw invalid([], reason('files.notSqlite', { name }));
  return /\.sql$/i.test(name) ? 'sql' : 'other';
}

async function checkDatabase(location: string, signal: AbortSignal): Promise<void> {
  const query = { sql: 'pragma quick_check(1)', values: [], readOnly: true, maxRows: 1, timeoutMs: CHECK_MS };
  const { rows } = await runQuery({ dialect: 'sqlite', location }, query, signal);
  const verdict = rows[0]?.quick_check;
  if (verdict !== 'ok') throw failure('files.damagedDatabase', { verdict: theirWords(String(verdict)) });
}

async function checkScript(location: string, signal: AbortSignal): Promise<void> {
  const copy = await copyOf({ dialect: 'sqlite', location }, signal);
  const { size } = await stat(copy.address.location).finally(copy.drop);
  if (size > FILE_BYTES) throw failure('files.scriptTooLarge', { size: inMib(FILE_BYTES) });
}
