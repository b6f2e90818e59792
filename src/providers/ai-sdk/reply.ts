/** Gathers the reply of an AI SDK model, from the parts of a stream or from a whole result. */

import type {
  LanguageModelV2FinishReason,
  LanguageModelV3Content,
  LanguageModelV3FinishReason,
  LanguageModelV3StreamPart,
  SharedV3ProviderMetadata,
} from '@ai-sdk/provider';
import type { ReplyEnd, ReplyListener } from '../../agent/model.ts';
import { mapValues, toJson } from '../../definitions/json.ts';
import { textIn } from '../../definitions/json-parts.ts';
import { limits } from '../../definitions/limits.ts';
import { unmaskText } from '../../definitions/masked-json.ts';
import type { Reason } from '../../definitions/reason.ts';
import type { Usage } from '../../definitions/records.ts';
import type { NativeCall } from '../../definitions/values.ts';
import { newCallId } from '../remote/calls.ts';
import { callsTooLong, errorInReply, filtered } from '../remote/failures.ts';
import { usedAllTokens } from '../remote/model.ts';
import { faultInFinish } from '../remote/rejected-call.ts';
import { partError } from './errors.ts';
import type { NumberHandling } from './long-numbers.ts';
import { type Block, keptBlocks } from './prompt.ts';
import { finalUsage, type SdkUsage, usageInChunk, writtenTokens } from './usage.ts';

/** As far as they are used here, versions 2 and 3 of the SDK's contract differ only in the first two fields. */
interface Finish {
  finishReason: LanguageModelV3FinishReason | LanguageModelV2FinishReason;
  usage: SdkUsage | undefined;
  providerMetadata?: SharedV3ProviderMetadata;
}

export class SdkReply {
  /** The server has said that the reply is over. */
  isOver = false;
  /** The listener wants no more. */
  isDropped = false;
  #cutOff = false;
  #usage: Usage | undefined;
  #writtenTokens: number | undefined;
  #fault: Reason | undefined;
  #callChars = 0;
  readonly #calls: NativeCall[] = [];
  readonly #blocks: Block[] = [];
  readonly #openBlocks = new Map<string, Block>();
  readonly #listener: ReplyListener;
  readonly #numbers: NumberHandling;

  constructor(listener: ReplyListener, numbers: NumberHandling) {
    this.#listener = listener;
    this.#numbers = numbers;
  }

  /** Takes a part of the provider's own reply, as the SDK has parsed it. */
  inspect(parsed: unknown): void {
    this.#fault ??= this.#numbers.faultIn(parsed);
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
        this.#calls.push({
          id: part.toolCallId || newCallId(),
          tool: part.toolName,
          input: unmaskText(part.input),
        });
        this.#write(this.#newBlock('tool-call'), '', part.providerMetadata);
        break;
      case 'raw': {
        this.inspect(part.rawValue);
        const usage = usageInChunk(part.rawValue);
        if (usage) this.#listener.usageSoFar?.(usage);
        break;
      }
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

  /** Several SDKs finish a stream that merely stopped, with no reason from the server. Such a reply is not complete. */
  finish({ finishReason, usage, providerMetadata }: Finish): void {
    const { unified, raw } =
      typeof finishReason === 'string' ? { unified: finishReason, raw: finishReason } : finishReason;
    const detail = Object.values(providerMetadata ?? {})[0]?.finishMessage;
    this.#fault ??= faultInFinish(raw ?? '', textIn(toJson(detail)));
    if (unified === 'error' && !this.#fault) throw errorInReply({ error: raw ?? 'error' });
    if (unified === 'content-filter' && !this.#blocks.some(({ type, text }) => type === 'text' && text))
      throw filtered(raw ?? unified);
    this.isOver = unified !== 'unknown' && (unified !== 'other' || Boolean(raw));
    this.#cutOff = this.isOver && unified !== 'stop' && unified !== 'tool-calls';
    this.#usage = usage && finalUsage(usage);
    this.#writtenTokens = usage && writtenTokens(usage);
  }

  end(provider: string, maxTokens: number | undefined): ReplyEnd {
    if (this.isDropped) return { cutOff: false, calls: [], usage: this.#usage };
    if (this.#fault) return { cutOff: false, calls: [], usage: this.#usage, fault: this.#fault };
    return {
      cutOff: this.#cutOff || usedAllTokens(this.#writtenTokens, maxTokens),
      calls: this.#calls,
      usage: this.#usage,
      providerData: keptBlocks(provider, this.#blocks),
    };
  }
}
