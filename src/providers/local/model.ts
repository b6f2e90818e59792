/** A model that runs in this process, with no server and no key. */

import { basename, resolve } from 'node:path';
import type { DownloadProgress, Model, ModelRequest, ReplyEnd, ReplyListener } from '../../agent/model.ts';
import type { Vault } from '../../agent/secrets.ts';
import { unlessAborted } from '../../context/abort.ts';
import { ModelError, reasonOf } from '../../definitions/errors.ts';
import { isHubModel, type LocalDefinition } from '../../definitions/model.ts';
import { reason } from '../../definitions/reason.ts';
import { traitsOf } from '../traits.ts';
import type { LoadedModel } from './runtime.ts';

/** A relative path starts at `folder`. */
export function localModel(definition: LocalDefinition, vault: Vault, folder: string): Model {
  const name = isHubModel(definition.model) ? definition.model : basename(definition.model);
  let loading: Promise<LoadedModel> | undefined;

  async function load(onProgress?: (progress: DownloadProgress) => void): Promise<LoadedModel> {
    const { loadModel } = await import('./runtime.ts');
    const source = vault.expand(definition.model);
    const location = isHubModel(source) ? source : resolve(folder, source);
    loading ??= loadModel(location, definition, onProgress).catch((error: unknown) => {
      loading = undefined;
      throw new ModelError(reason('local.failed', { model: source, what: reasonOf(error) }));
    });
    return loading;
  }

  async function loadAndReply(request: ModelRequest, listener: ReplyListener): Promise<ReplyEnd> {
    const [loaded, { writeReply }] = await Promise.all([load(), import('./reply.ts')]);
    return writeReply({ loaded, definition, request, listener }).catch((error: unknown) => {
      const what = reason('models.otherError', { cause: reasonOf(error) });
      throw new ModelError(reason('local.failed', { model: name, what }));
    });
  }

  return {
    name,
    provider: 'local',
    // Small models make more right calls in the form that they were trained on.
    usualProtocol: 'native',
    ...traitsOf(definition),
    prepare: async (onProgress) => void (await load(onProgress)),
    // A step that is stopped does not wait for a download, or for its turn.
    reply: (request, listener) => unlessAborted(loadAndReply(request, listener), request.signal),
  };
}
