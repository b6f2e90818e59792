/** Checks a whole replay file once, and keeps only where each attempt is. Replies are read when they are needed. */
import { closeSync, openSync } from 'node:fs';
import { EnsayoError, messageOf } from '../../definitions/errors.ts';
import { isObject, type Json, parseJson, readJson } from '../../definitions/json.ts';
import { applyChange } from '../../definitions/message-change.ts';
import { quote } from '../../definitions/text.ts';
import { type Span, spansOf, textAt } from '../line-spans.ts';
import type { SavedRequest } from './exchange.ts';
import {
  type AttemptLabel,
  type AttemptRecording,
  type LabelLine,
  READABLE_FORMATS,
  REPLAY_FORMAT,
  type ReplayLine,
  replayLine,
  scenarioKey,
} from './format.ts';

export interface SavedAttempt {
  label: AttemptLabel;
  /** It was stopped, or one of its requests got no reply. */
  hasFailed: boolean;
  /** Where its requests, replies and calls are. */
  spans: Span[];
}

const FOLLOWS: Record<ReplayLine['type'], (ReplayLine['type'] | undefined)[]> = {
  replay: [undefined],
  shared: ['replay', 'shared', 'attempt', 'reply', 'call'],
  attempt: ['replay', 'shared', 'attempt', 'reply', 'call'],
  request: ['attempt', 'reply'],
  reply: ['request'],
  call: ['attempt', 'reply', 'call'],
  end: ['replay', 'attempt', 'reply', 'call'],
};

const REMEDY = 'Restore it, or delete it and record it again.';

const damaged = (message: string): EnsayoError => new EnsayoError('damaged_replay', message);

export class ReplayReader {
  /** By `scenarioKey`. */
  readonly scenarios = new Map<string, SavedAttempt[]>();
  readonly #shared = new Map<string, Span>();
  readonly #path: string;
  readonly #descriptor: number;

  /** A journal is read as far as it goes, since its writer may have been killed. */
  constructor(path: string, { isJournal = false } = {}) {
    this.#path = path;
    this.#descriptor = openToRead(path);
    try {
      this.#index(isJournal);
    } catch (error) {
      this.close();
      if (error instanceof EnsayoError) throw error;
      throw damaged(`${path} cannot be read as a replay file: ${messageOf(error)}.`);
    }
  }

  recordingOf({ spans }: SavedAttempt): AttemptRecording {
    const values = new Map<string, Json>();
    const shared = (digest: string): Json => {
      const span = this.#shared.get(digest) as Span;
      if (!values.has(digest))
        values.set(digest, readJson<{ value: Json }>(textAt(this.#descriptor, span)).value);
      return values.get(digest) as Json;
    };
    const { exchanges, calls }: AttemptRecording = { exchanges: [], calls: [] };
    let request: SavedRequest = { setup: null, prompt: '', messages: [] };
    for (const text of spans.flatMap((span) => textAt(this.#descriptor, span).split('\n'))) {
      const line = parseJson(text) as ReplayLine | undefined;
      if (line?.type === 'reply') exchanges.push({ request, reply: line });
      if (line?.type === 'call') calls.push(line);
      if (line?.type !== 'request') continue;
      const messages = applyChange(request.messages, line);
      request = { setup: shared(line.setup), prompt: String(shared(line.prompt)), messages };
    }
    return { exchanges, calls };
  }

  close(): void {
    closeSync(this.#descriptor);
  }

  #index(isJournal: boolean): void {
    let previous: ReplayLine['type'] | undefined;
    let current: Span = [0, 0];
    let number = 0;
    for (const span of spansOf(this.#descriptor, { wholeOnly: isJournal })) {
      number++;
      const text = textAt(this.#descriptor, span);
      if (text.trim() === '') continue;
      const line = this.#check(parseJson(text), previous, number);
      if (line.type === 'shared') this.#shared.set(line.digest, span);
      if (line.type === 'reply' || line.type === 'call') current[1] = span[1];
      if (line.type === 'attempt') {
        current = [span[1], span[1]];
        this.#note(line, current);
      }
      previous = line.type;
    }
    if (previous !== 'end' && !isJournal)
      throw damaged(`The replay file ${this.#path} is empty or cut short. ${REMEDY}`);
  }

  #check(value: Json | undefined, previous: ReplayLine['type'] | undefined, number: number): ReplayLine {
    const isHeader = isObject(value) && value.type === 'replay';
    if (!previous && !isHeader) {
      const advice = 'Give a file that was recorded, or a new name to record to.';
      throw damaged(`${this.#path} is not a replay file. ${advice}`);
    }
    if (isHeader && !READABLE_FORMATS.some((format) => format === value.format)) {
      throw new EnsayoError(
        'unknown_format',
        `${this.#path} is of format ${quote(value.format)}, and this Ensayo reads up to format ${REPLAY_FORMAT}. ` +
          'Use the Ensayo that recorded it, or delete it and record it again.',
      );
    }
    const line = replayLine.safeParse(value).data;
    const needs = line?.type === 'request' ? [line.setup, line.prompt] : [];
    if (line && FOLLOWS[line.type].includes(previous) && needs.every((digest) => this.#shared.has(digest)))
      return line;
    throw damaged(`The replay file ${this.#path}:${number} is damaged. ${REMEDY}`);
  }

  #note({ evaluation, side, scenario, repeat, retry, event }: LabelLine, span: Span): void {
    const label = { evaluation, side, scenario, repeat, retry };
    const key = scenarioKey(label);
    const attempts = this.scenarios.get(key) ?? [];
    const begun = attempts.find((each) => each.label.repeat === repeat && each.label.retry === retry);
    if (begun && event) {
      begun.spans.push(span);
      begun.hasFailed ||= event === 'failed';
      return;
    }
    const others = attempts.filter((each) => each !== begun);
    this.scenarios.set(key, others.concat({ label, hasFailed: false, spans: [span] }));
  }
}

function openToRead(path: string): number {
  try {
    return openSync(path, 'r');
  } catch (error) {
    const message =
      (error as NodeJS.ErrnoException).code === 'ENOENT'
        ? `There is no replay file ${path}. Record it first, with --record (in the library, "record").`
        : `The replay file ${path} cannot be read: ${messageOf(error)}.`;
    throw new EnsayoError('no_replay', message);
  }
}
