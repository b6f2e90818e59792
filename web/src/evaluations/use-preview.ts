/** The server's preview of a scenario file, kept up with the choices that a person makes about it. */

import { useRef, useState } from 'react';
import type { Preview } from '../../../src/definitions/api/projects.ts';
import { api } from '../api/address.ts';
import { request } from '../api/request.ts';

export interface Reading {
  file: File;
  sheet?: string;
  headerRow?: string;
  /** The meanings that were chosen, by column. The server guesses an empty one. */
  columns?: string[];
}

interface State {
  reading?: Reading;
  /** The last one of this file. It stays while another is awaited, and when that fails. */
  preview?: Preview;
  /** The preview answers the latest choices. */
  isCurrent?: boolean;
  error?: Error;
}

async function previewOf(reading: Reading): Promise<Preview> {
  const { file, sheet, headerRow, columns } = reading;
  const address = api('/scenarios/preview', {
    name: file.name,
    sheet,
    headerRow,
    columns: columns?.join(','),
  });
  const preview = await request('POST', address, { body: file });
  // The server wants one of several sheets to be named. Here the one that is shown counts as chosen.
  const mayNeedSheet = sheet === undefined && preview.sheets.length > 1 && preview.problemCount > 0;
  return mayNeedSheet && preview.sheet ? previewOf({ ...reading, sheet: preview.sheet }) : preview;
}

/** The server reads few files at once, so one request is under way at a time, and only the latest choices follow it. */
export function usePreview(): State & { read(reading: Reading): void } {
  const [state, setState] = useState<State>({});
  const latest = useRef<Reading>(undefined);
  const queue = useRef(Promise.resolve());

  function read(chosen: Reading): void {
    const reading = { ...chosen };
    latest.current = reading;
    setState((before) => ({
      reading,
      preview: before.reading?.file === reading.file ? before.preview : undefined,
    }));
    queue.current = queue.current.then(async () => {
      if (latest.current !== reading) return;
      const outcome = await previewOf(reading).then(
        (preview) => ({ preview, isCurrent: true }),
        (error: Error) => ({ error }),
      );
      if (latest.current === reading) setState((before) => ({ ...before, ...outcome }));
    });
  }

  return { ...state, read };
}
