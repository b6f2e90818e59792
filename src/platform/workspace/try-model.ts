/** One tiny request to a model, to see whether its settings work. */

import type { ModelRequest } from '../../agent/model.ts';
import type { ModelTest } from '../../definitions/api/entries.ts';
import { reasonOf } from '../../definitions/errors.ts';
import type { JsonObject } from '../../definitions/json.ts';
import { reason, withData } from '../../definitions/reason.ts';
import { modelNamed } from '../../project/origin.ts';
import type { Actor } from '../access/roles.ts';
import { draftOf } from '../entries/save.ts';
import type { Platform } from '../platform.ts';
import { assembleNow } from './assembly.ts';

const WAIT_MS = 30_000;
const SHOWN_CHARS = 200;
/** Far more is read than is shown, so that a secret which the model echoes is whole when it is hidden. */
const READ_CHARS = 8000;

/** With `settings`, it tries the model as saving them under this name would leave it. Nothing is saved. */
export async function tryModel(
  platform: Platform,
  actor: Actor,
  name: string,
  settings?: JsonObject,
): Promise<ModelTest> {
  const stored = await platform.workspaces.current(actor.organisationId);
  const workspace = settings
    ? stored.with(draftOf(stored, actor, { kind: 'models', name, settings }).entry)
    : stored;
  const { origin } = await assembleNow(platform, workspace, workspace.get('models', name));
  const messages = [{ role: 'user' as const, content: 'Reply with the one word: OK' }];
  const signal = AbortSignal.timeout(WAIT_MS);
  const request: ModelRequest = {
    protocol: 'xml',
    messages,
    conversation: messages,
    tools: [],
    outputSchema: undefined,
    stream: true,
    signal,
  };
  let [reply, thought] = ['', ''];
  const startedAt = performance.now();
  const durationMs = (): number => Math.round(performance.now() - startedAt);
  const model = modelNamed(name, origin, []);
  try {
    await model.reply(request, {
      text(piece) {
        reply += piece;
        return reply.length < READ_CHARS;
      },
      reasoning(piece) {
        thought += piece;
        return thought.length < SHOWN_CHARS;
      },
      restart() {
        [reply, thought] = ['', ''];
      },
    });
    return { ok: true, reply: origin.secrets.hideIn(reply).slice(0, SHOWN_CHARS), durationMs: durationMs() };
  } catch (error) {
    const why = signal.aborted
      ? reason('entries.modelTimedOut', { seconds: WAIT_MS / 1000 })
      : origin.secrets.hideInReason(reasonOf(error));
    return { ok: false, ...withData('error', why), durationMs: durationMs() };
  }
}
