/** What stands between one attempt and every model that it asks. Live use has none of it. */
import type { ReasonOrText } from '../definitions/reason.ts';
import type { Usage } from '../definitions/records.ts';
import type { Asker } from '../definitions/transcript.ts';
import type { NativeCall } from '../definitions/values.ts';
import type { Model, ModelRequest } from './model.ts';
import type { Meaning } from './reply/reading.ts';

export interface HeardReply {
  text: string;
  thought: string;
  meaning: Meaning;
  calls: NativeCall[];
  cutOff: boolean;
  usage: Usage | undefined;
}

/** Is told what becomes of one request. */
export interface ExchangeNotes {
  replied(reply: HeardReply): void;
  /** `text` and `thought` are what had arrived by then. */
  failed(error: unknown, text: string, thought: string): void;
  /** `nameOf` gives the name of the tool that the model meant, if there is one. */
  rejected(reason: ReasonOrText, nameOf: (written: string) => string | undefined): void;
}

export interface ModelTap {
  /** What they have used so far. */
  readonly usage: Usage;
  /** Is told what each reply used, as soon as that is known. The attempt waits for it. */
  readonly spent?: (usage: Usage) => void | Promise<void>;
  /** Gives what to ask in a model's place. */
  readonly through: ((model: Model) => Model) | undefined;
  readonly asker: Asker;
  /** Takes down a request, just before it is made. */
  readonly note: (asker: Asker, model: Model, request: ModelRequest) => ExchangeNotes;
}

/** The same tap, for whoever asks from inside the present asker. */
export const askingAs = (tap: ModelTap | undefined, inner: Partial<Asker>): ModelTap | undefined =>
  tap && { ...tap, asker: { ...tap.asker, ...inner } };
