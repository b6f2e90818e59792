/** Gathers the reply of an AI SDK model, from the parts of a stream or from a whole result. */
import type {
  LanguageModelV2FinishReason,
  LanguageModelV2Usage,
  LanguageModelV3Content,
  LanguageModelV3FinishReason,
  LanguageModelV3StreamPart,
  LanguageModelV3Usage,
  SharedV3ProviderMetadata,
} from '@ai-sdk/provider';
import type { ReplyEnd, ReplyListener } from '../../agent/model.ts';
import { mapValues } from '../../definitions/json.ts';
import { limits } from '../../definitions/limits.ts';
import type { Usage } from '../../definitions/records.ts';
import type { NativeCall } from '../../definitions/values.ts';
import { newCallId } from '../remote/calls.ts';
import { callsTooLong, errorInReply, filtered } from '../remote/failures.ts';
import { usedAllTokens } from '../remote/model.ts';
import { partError } from './errors.ts';
import { type Block, keptBlocks } from './prompt.ts';

/** As far as they are used here, versions 2 and 3 of the SDK's contract differ in these two alone. */
interface Finish {
  finishReason: LanguageModelV3FinishReason | LanguageModelV2FinishReason;
  usage: LanguageModelV3Usage | LanguageModelV2Usage | undefined;
}

export class Reply {
  /** The server has said that the reply is over. */
  isOver = false;
  /** The listener wants no more. */
  isDropped = false;
  #cutOff = false;
  #usage: Usage | undefined;
  #callChars = 0;
  readonly #calls: NativeCall[] = [];
  readonly #blocks: Block[] = [];
  readonly #openBlocks = new Map<string, Block>();
  readonly #listener: ReplyListener;

  constructor(listener: ReplyListener) {
    this.#listener = listener;
  }

  add(part: LanguageModelV3StreamPart | LanguageModelV3Content): void {
    switch (part.type) {
      case 'text':
      case 'reasoning':
        this.#write(this.#newBlock(part.type), part.text, part.providerMetadata);
        break;
      case 'text-start':
      case 'text-delta':
      case 'text-end':
      case 'reasoning-start':
      case 'reasoning-delta':
      case 'reasoning-end':
        this.#write(this.#blockOf(part), 'delta' in part ? part.delta : '', part.providerMetadata);
        break;
      case 'tool-input-delta':
        this.#callChars += part.delta.length;
        if (this.#callChars > limits.replyChars) throw callsTooLong();
        break;
      case 'tool-call':
        if (part.providerExecuted) break;
        this.#calls.push({ id: part.toolCallId || newCallId(), tool: part.toolName, input: part.input });
        this.#write(this.#newBlock('tool-call'), '', part.providerMetadata);
        break;
      case 'finish':
        this.finish(part);
        break;
      case 'error':
        throw partError(part.error);
    }
  }

  #newBlock(type: Block['type']): Block {
    const block = { type, text: '' };
    this.#blocks.push(block);
    return block;
  }

  #blockOf({ type, id }: { type: string; id: string }): Block {
    const kind = type.startsWith('text') ? 'text' : 'reasoning';
    const open = type.endsWith('start') ? undefined : this.#openBlocks.get(kind + id);
    const block = open ?? this.#newBlock(kind);
    this.#openBlocks.set(kind + id, block);
    return block;
  }

  #write(block: Block, text: string, metadata: SharedV3ProviderMetadata | undefined): void {
    if (metadata) {
      const known = block.providerOptions;
      block.providerOptions = {
        ...known,
        ...mapValues(metadata, (more, name) => ({ ...known?.[name], ...more })),
      };
    }
    if (!text) return;
    block.text += text;
    const wantsMore = block.type === 'text' ? this.#listener.text(text) : this.#listener.reasoning(text);
    if (!wantsMore) this.isDropped = true;
  }

  /** Several SDKs finish a stream that merely stopped, with no reason from the server. That is no end. */
  finish({ finishReason, usage }: Finish): void {
    const { unified, raw } =
      typeof finishReason === 'string' ? { unified: finishReason, raw: finishReason } : finishReason;
    if (unified === 'error') throw errorInReply({ error: raw ?? 'error' });
    if (unified === 'content-filter' && !this.#blocks.some(({ type, text }) => type === 'text' && text))
      throw filtered(raw ?? unified);
    this.isOver = unified !== 'unknown' && (unified !== 'other' || Boolean(raw));
    this.#cutOff = this.isOver && unified !== 'stop' && unified !== 'tool-calls';
    const [inputTokens = 0, outputTokens] = [usage?.inputTokens, usage?.outputTokens].map((tokens) =>
      typeof tokens === 'object' ? tokens?.total : tokens,
    );
    if (outputTokens !== undefined) this.#usage = { inputTokens, outputTokens };
  }

  end(provider: string, maxTokens: number | undefined): ReplyEnd {
    if (this.isDropped) return { cutOff: false, calls: [], usage: this.#usage };
    return {
      cutOff: this.#cutOff || usedAllTokens(this.#usage, maxTokens),
      calls: this.#calls,
      usage: this.#usage,
      providerData: keptBlocks(provider, this.#blocks),
    };
  }
}
