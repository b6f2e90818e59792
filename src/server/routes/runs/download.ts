import { Readable } from 'node:stream';
import type { ExportFormat } from '../../../platform/runs/export.ts';
import { attachment } from '../../attachment.ts';

export const FILE_KINDS = {
  json: { type: 'application/json', extension: 'json' },
  html: { type: 'text/html', extension: 'html' },
  markdown: { type: 'text/markdown', extension: 'md' },
  junit: { type: 'application/xml', extension: 'xml' },
  csv: { type: 'text/csv', extension: 'csv' },
} satisfies Record<ExportFormat, object>;

/** The report is read only as fast as the client takes it. */
export function download(pieces: AsyncIterable<string>, name: string, format: ExportFormat): Response {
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
