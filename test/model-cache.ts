/** The command `prepare`, with a folder of models of its own. */
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from './cli.ts';

/** `files` go into the folder `tuned`. One that is undefined is left out. */
export function modelCache(files = {}, env = {}) {
  const kept = Object.entries(files).filter(([, content]) => content !== undefined);
  const { ensayo, folder } = folderWith({
    'ensayo.yaml': { models: {} },
    ...Object.fromEntries(kept.map(([name, content]) => [`tuned/${name}`, content])),
  });
  const cache = join(folder, 'models');
  const usual = { ENSAYO_MODELS_DIR: cache, HF_HOME: folder, ...env };
  return {
    folder,
    cache,
    prepare: (model, more = {}) => ensayo(['prepare', model], { env: { ...usual, ...more } }),
    /** The path of every file in the cache. */
    stored: () =>
      (existsSync(cache) ? readdirSync(cache, { recursive: true }) : [])
        .map((name) => join(cache, name))
        .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile()),
  };
}
