/** Masks the JSON in a body on its way to an SDK, and unmasks it on its way from one. See `masked-json.ts`. */
import { maskText, unmaskText } from '../definitions/masked-json.ts';

type Bytes = TransformStream<Uint8Array, Uint8Array>;

const BLANK_LINE = /\r\n\r\n|\n\n|\r\r/g;
const DATA_LINES = /(?:^data:[^\r\n]*(?:\r\n|\r|\n|$))+/gm;

export const maskingBody = (keys: readonly string[]): Bytes =>
  byMessage((text, isWhole) =>
    isWhole ? maskText(keys, text) : text.replace(DATA_LINES, (lines) => maskEvent(keys, lines)),
  );

export const unmaskingBody = (): Bytes => byMessage(unmaskText);

function maskEvent(keys: readonly string[], lines: string): string {
  const data = lines.replace(/^data:/gm, '');
  const masked = maskText(keys, data);
  return masked === data ? lines : `data: ${masked}${/[\r\n]*$/.exec(lines.slice(-2))?.[0]}`;
}

/** A body that starts as JSON is changed once it is whole. Any other is a stream of events, changed as they end. */
function byMessage(change: (text: string, isWhole: boolean) => string): Bytes {
  const [decoder, encoder] = [new TextDecoder(), new TextEncoder()];
  let held = '';
  let tail = '';
  let first: string | undefined;
  const isWhole = (): boolean => first === '{' || first === '[';
  return new TransformStream({
    transform(chunk, stream) {
      const text = decoder.decode(chunk, { stream: true });
      first ??= /\S/.exec(text)?.[0];
      const recent = tail + text;
      const blank = isWhole() ? undefined : [...recent.matchAll(BLANK_LINE)].at(-1);
      const end = blank ? blank.index + blank[0].length - tail.length : 0;
      if (end > 0) stream.enqueue(encoder.encode(change(held + text.slice(0, end), false)));
      held = end > 0 ? text.slice(end) : held + text;
      tail = recent.slice(-3);
    },
    flush(stream) {
      const rest = held + decoder.decode();
      if (rest) stream.enqueue(encoder.encode(change(rest, isWhole())));
    },
  });
}
