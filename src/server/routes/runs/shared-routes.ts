/** The routes that runs and trials both have. */

import { Readable } from 'node:stream';
import * as z from 'zod';
import type { RunRow, RunView, TrialRow, TrialView } from '../../../definitions/api/runs.ts';
import { settings } from '../../../definitions/parse.ts';
import type { Caller } from '../../../platform/access/roles.ts';
import type { Platform } from '../../../platform/platform.ts';
import { cancel, remove, resume } from '../../../platform/runs/control.ts';
import type { ExportFormat, exportRun } from '../../../platform/runs/export.ts';
import { type Page, type PageRequest, pageQuery } from '../../../platform/store/pages.ts';
import { attachment } from '../../attachment.ts';
import { type Route, route } from '../../route.ts';
import { progressStream } from './progress.ts';

export const budget = z
  .number()
  .positive()
  .optional()
  .describe("The most that it may cost, in the models' prices.");

const FILE_KINDS = {
  json: { type: 'application/json', extension: 'json' },
  html: { type: 'text/html', extension: 'html' },
  markdown: { type: 'text/markdown', extension: 'md' },
  junit: { type: 'application/xml', extension: 'xml' },
  csv: { type: 'text/csv', extension: 'csv' },
} satisfies Record<ExportFormat, object>;

/** The report is read only as fast as the client takes it. */
function download(pieces: AsyncIterable<string>, name: string, format: ExportFormat): Response {
  const { type, extension } = FILE_KINDS[format];
  const bytes = Readable.from(pieces, { objectMode: false });
  // Without this, the web stream would count pieces and not bytes, and hold many thousands.
  const strategy = new ByteLengthQueuingStrategy({ highWaterMark: bytes.readableHighWaterMark });
  return new Response(Readable.toWeb(bytes, { strategy }) as ReadableStream, {
    headers: {
      'content-type': `${type}; charset=utf-8`,
      'content-disposition': attachment(`${name}.${extension}`),
    },
  });
}

interface Readers<Noun, View, Row> {
  noun: Noun;
  read(platform: Platform, caller: Caller, id: string): Promise<View>;
  readRow(platform: Platform, caller: Caller, id: string): Promise<Row>;
  list(platform: Platform, caller: Caller, request: PageRequest, evaluation?: string): Promise<Page<Row>>;
  write: typeof exportRun;
}

export function sharedRoutes(
  readers: Readers<'run', RunView, RunRow> | Readers<'trial', TrialView, TrialRow>,
): Route[] {
  const { noun, read, readRow, list, write } = readers;
  const path = `/api/v1/${noun}s/{id}` as const;
  const page = { description: 'Newest first.' };
  return [
    route({
      method: 'GET',
      path: `/api/v1/${noun}s`,
      summary: `List the organisation's ${noun}s`,
      access: 'see',
      query: settings(pageQuery),
      responds: page,
      handle: ({ platform, caller, query }) => list(platform, caller, query),
    }),
    route({
      method: 'GET',
      path: `/api/v1/evaluations/{name}/${noun}s`,
      summary: `List an evaluation's ${noun}s`,
      access: 'see',
      query: settings(pageQuery),
      responds: page,
      handle: ({ platform, caller, query, params }) => list(platform, caller, query, params.name),
    }),
    route({
      method: 'GET',
      path,
      summary: `Read one ${noun}`,
      access: 'see',
      responds: { description: 'It, with what has finished so far.' },
      handle: ({ platform, caller, params }) => read(platform, caller, params.id),
    }),
    route({
      method: 'GET',
      path: `${path}/progress`,
      summary: `Follow a ${noun}`,
      description: `Each event holds the ${noun} as a list shows it: "progress" while it goes on, and then one "end".`,
      access: 'see',
      responds: { description: 'Server-sent events.', types: ['text/event-stream'] },
      handle: (request) =>
        progressStream(request, (caller) => readRow(request.platform, caller, request.params.id)),
    }),
    route({
      method: 'GET',
      path: `${path}/export`,
      summary: `Export a ${noun} that has ended`,
      description: 'A viewer gets only JSON, without answers.',
      access: 'see',
      query: settings({ format: z.enum(Object.keys(FILE_KINDS) as ExportFormat[]).default('json') }),
      responds: {
        description: 'A file. In JSON, each run also has its "attempts".',
        types: Object.values(FILE_KINDS).map(({ type }) => type),
      },
      handle: async ({ platform, caller, params: { id }, query: { format } }) =>
        download(await write(platform, caller, id, format), `${noun}-${id}`, format),
    }),
    route({
      method: 'POST',
      path: `${path}/cancel`,
      summary: `Cancel a ${noun}`,
      access: 'build',
      body: settings({}),
      responds: { description: 'It, with the attempts that had finished.' },
      async handle({ platform, caller, params: { id } }) {
        await cancel(platform, caller, { noun, id });
        return readRow(platform, caller, id);
      },
    }),
    route({
      method: 'POST',
      path: `${path}/resume`,
      summary: `Resume a cancelled ${noun}`,
      access: 'build',
      isLive: true,
      body: settings({ budget }),
      responds: { status: 202, description: 'It goes on.' },
      async handle({ platform, caller, params: { id }, body }) {
        await resume(platform, caller, { noun, id }, body.budget);
        return readRow(platform, caller, id);
      },
    }),
    route({
      method: 'DELETE',
      path,
      summary: `Delete a ${noun} that has ended`,
      access: 'build',
      responds: { status: 204, description: 'It is gone.' },
      handle: ({ platform, caller, params: { id } }) => remove(platform, caller, { noun, id }),
    }),
  ];
}
