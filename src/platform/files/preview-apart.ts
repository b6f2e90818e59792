/** Has a scenario file read by a child process, within limits. */

import { fork } from 'node:child_process';
import { builtFile } from '../../context/built-file.ts';
import type { Preview } from '../../definitions/api/projects.ts';
import { readJson } from '../../definitions/json.ts';
import { reason } from '../../definitions/reason.ts';
import { queued } from '../../integrations/sql/concurrency.ts';
import { Refusal } from '../refusal.ts';
import type { PreviewJob } from './preview.ts';

const READ_MS = 30_000;
const HEAP_MIB = 512;
const AT_ONCE = 2;
/** How many of an organisation's files may be being read, or waiting to be, in this process. */
const MOST_FOR_AN_ORGANISATION = 2;

const underWay = new Map<string, number>();

export async function previewApart(organisationId: string, job: PreviewJob): Promise<Preview> {
  const addUnderWay = (by: number): unknown => {
    const now = (underWay.get(organisationId) ?? 0) + by;
    return now > 0 ? underWay.set(organisationId, now) : underWay.delete(organisationId);
  };
  if (underWay.get(organisationId) === MOST_FOR_AN_ORGANISATION) {
    throw new Refusal(429, 'busy', reason('files.busy')).withHeaders({ 'retry-after': '2' });
  }
  addUnderWay(1);
  return queued('previews', () => inChild(job), AT_ONCE).finally(() => addUnderWay(-1));
}

function inChild(job: PreviewJob): Promise<Preview> {
  const child = fork(builtFile('preview-process.js'), {
    execArgv: [`--max-old-space-size=${HEAP_MIB}`],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    timeout: READ_MS,
    killSignal: 'SIGKILL',
  });
  return new Promise<Preview>((resolve, reject) => {
    const message = reason('files.tooHardToRead', { seconds: READ_MS / 1000, mib: HEAP_MIB });
    child.once('message', (preview: string) => resolve(readJson<Preview>(preview))).on('error', reject);
    child.once('exit', (_code, signal) => {
      if (signal) reject(new Refusal(413, 'too_large', message, []));
      else reject(new Error('The reader of scenario files failed.'));
    });
    child.send(job);
  }).finally(() => child.kill('SIGKILL'));
}
