/** The user's own JavaScript modules. */

import { pathToFileURL } from 'node:url';
import { EnsayoError, reasonOf } from '../definitions/errors.ts';
import { noSuchName } from '../definitions/names.ts';
import { reason } from '../definitions/reason.ts';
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
        throw new EnsayoError(
          'cannot_import',
          reason('projects.cannotImport', { path: source.path, cause: reasonOf(error) }),
        );
      },
    );
    if (source.export in exported) return exported[source.export];
    const fault = noSuchName('export', source.export, Object.keys(exported));
    throw new EnsayoError('cannot_import', reason('projects.inModule', { path: source.path, fault }));
  };
}
