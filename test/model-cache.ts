/** A folder of models of a test's own, and two ways to fill it: the library, and the command `prepare`. */
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { vi } from 'vitest';
import { localModel } from '../src/index.ts';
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
    /** Does in this process what `prepare` does, which is far quicker. Resolves to the stages that it reported. */
    async load(model, more = {}) {
      for (const name of Object.keys(process.env).filter((each) => each.startsWith('HF_')))
        vi.stubEnv(name, undefined);
      for (const [name, value] of Object.entries({ ...usual, ...more })) vi.stubEnv(name, value);
      const stages = new Set();
      const source = model.startsWith('hf:') ? model : resolve(folder, model);
      await localModel({ model: source, threads: 1 }).prepare(({ stage }) => stages.add(stage));
      return [...stages];
    },
    /** The path of every file in the cache. */
    stored: () =>
      (existsSync(cache) ? readdirSync(cache, { recursive: true }) : [])
        .map((name) => join(cache, name))
        .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile()),
  };
}
