import type { Json } from '../../definitions/json.ts';
import { type ReasonOrText, reason } from '../../definitions/reason.ts';
import type { XmlField } from './xml-fields.ts';

/** A call's input as the model wrote it, before the tool's schema gives it a meaning. */
export type WrittenInput =
  | { form: 'missing' }
  /** Native arguments that are not JSON. */
  | { form: 'broken' }
  | { form: 'text'; text: string }
  | { form: 'json'; value: Json }
  | { form: 'fields'; fields: XmlField[] };

export interface WrittenCall {
  tool: string;
  input: WrittenInput;
  nativeId?: string;
}

/** Why something could not be read, in words meant for the model. */
export interface Fault {
  fault: ReasonOrText;
  /** No input follows the tag, so it may be a word in a sentence. */
  mayBeMention?: boolean;
}

export interface WrittenCalls {
  /** Empty when the model wrote a list of no calls. */
  calls: WrittenCall[];
  /** The closing tag that the reply lacks. */
  lostCloser?: string;
  /** Written in a form that a sentence about markup could have too. */
  mayBeMarkup?: boolean;
  /** It begins with `<tool>`, and goes on in another form than the protocol's. */
  isVariant?: boolean;
}

export type Meaning = { answer: string } | WrittenCalls | Fault;

export interface Reading {
  meaning: Meaning;
  /** Reasoning, and prose that is not the answer. */
  thought: string;
  /** The reply without the markup of its calls or its answer. */
  withoutCalls: string;
  /** How many characters of the reply count. What follows is discarded. */
  length: number;
  /** How many were read, up to an observation that the model made up. */
  readLength: number;
}

/** Where an answer goes while it is still being read. */
export interface AnswerStream {
  /** `isDeclared`: the model has said that this is its answer, at a place that cannot be reasoning. */
  write(text: string, isDeclared?: boolean): void;
  /** What was written is not the answer after all. */
  retract(): void;
}

export const NOT_STREAMED: AnswerStream = { write() {}, retract() {} };

export const CUT_OFF: Fault = { fault: reason('replies.cutOff') };
export const EMPTY: Fault = { fault: reason('replies.empty') };
export const STILL_REASONING: Fault = { fault: reason('replies.stillReasoning') };
export const INSIDE_STRING: Fault = { fault: reason('replies.insideString') };
export const TORN: Fault = { fault: reason('replies.insideTag') };
export const MAY_BE_EXAMPLE: Fault = { fault: reason('replies.mayBeExample') };
export const notClosed = (tag: string): Fault => ({ fault: reason('replies.notClosed', { tag }) });
