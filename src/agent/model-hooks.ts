/** How an attempt watches every request to a model: to count usage, write the transcript and replay. Live use has none. */
import type { ReasonOrText } from '../definitions/reason.ts';
import type { Usage } from '../definitions/records.ts';
import type { Asker } from '../definitions/transcript.ts';
import type { Reply } from './ask-model.ts';
import type { Model, ModelRequest } from './model.ts';

/** Records how one request ends. */
export interface ExchangeRecorder {
  replied(reply: Reply): void;
  /** `text` and `thought` are what had arrived by then. */
  failed(error: unknown, text: string, thought: string): void;
  /** `nameOf` gives the name of the tool that the model meant, if there is one. */
  rejected(reason: ReasonOrText, nameOf: (written: string) => string | undefined): void;
}

export interface ModelHooks {
  /** What the attempt's models have used so far. */
  readonly usage: Usage;
  /** Is told what each reply used, as soon as that is known. The attempt waits for it. */
  readonly spent?: (usage: Usage) => void | Promise<void>;
  /** Gives the model to ask in place of this one, in a recording or a replay. */
  readonly wrap: ((model: Model) => Model) | undefined;
  readonly asker: Asker;
  /** Records a request, just before it is made. */
  readonly onRequest: (asker: Asker, model: Model, request: ModelRequest) => ExchangeRecorder;
}

/** The same hooks, with their requests attributed to a nested agent, a node, the judge or the like. */
export const askingAs = (hooks: ModelHooks | undefined, inner: Partial<Asker>): ModelHooks | undefined =>
  hooks && { ...hooks, asker: { ...hooks.asker, ...inner } };
