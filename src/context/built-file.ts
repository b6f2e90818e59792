import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** The path is resolved through the package, so that it leads to the built file even when the caller runs from source. */
export function builtFile(name: string): string {
  const manifest = createRequire(import.meta.url).resolve('ensayo/package.json');
  return join(dirname(manifest), 'dist', name);
}
