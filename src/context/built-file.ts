import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** Found through the package, so that it is the built file whether the caller is built or not. */
export function builtFile(name: string): string {
  const manifest = createRequire(import.meta.url).resolve('ensayo/package.json');
  return join(dirname(manifest), 'dist', name);
}
