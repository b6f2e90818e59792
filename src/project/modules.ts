/** The user's own JavaScript modules. */

import { pathToFileURL } from 'node:url';
import { EnsayoError, reasonOf } from '../definitions/errors.ts';
import { noSuchName } from '../definitions/names.ts';
import { type Reason, reason } from '../definitions/reason.ts';
import { fileNamed, type Origin } from './origin.ts';

export const cannotImport = (message: Reason): EnsayoError => new EnsayoError('cannot_import', message);

/** Checks now that the file is there, and imports it when the result is called. */
export function exportLoader(
  { path, export: name }: { path: string; export: string },
  origin: Origin,
): () => Promise<unknown> {
  const file = fileNamed(path, origin, ['path']);
  return async () => {
    const exported: Record<string, unknown> = await import(pathToFileURL(file).href).catch(
      (error: unknown) => {
        throw cannotImport(reason('projects.cannotImport', { path, cause: reasonOf(error) }));
      },
    );
    if (name in exported) return exported[name];
    const fault = noSuchName('export', name, Object.keys(exported));
    throw cannotImport(reason('projects.inModule', { path, fault }));
  };
}
