/** The user's own JavaScript modules. */

import { pathToFileURL } from 'node:url';
import { EnsayoError, messageOf } from '../definitions/errors.ts';
import { unknownName } from '../definitions/text.ts';
import { fileNamed, type Origin } from './origin.ts';

/** Checks now that the file is there, and imports it when the result is called. */
export function exportLoader(
  source: { path: string; export: string },
  origin: Origin,
): () => Promise<unknown> {
  const file = fileNamed(source.path, origin, ['path']);
  return async () => {
    const exported: Record<string, unknown> = await import(pathToFileURL(file).href).catch(
      (error: unknown) => {
        throw new EnsayoError('cannot_import', `"${source.path}" could not be imported: ${messageOf(error)}`);
      },
    );
    if (source.export in exported) return exported[source.export];
    throw new EnsayoError(
      'cannot_import',
      `In "${source.path}": ${unknownName('export', source.export, Object.keys(exported))}`,
    );
  };
}
