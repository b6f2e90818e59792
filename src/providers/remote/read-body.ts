/** Reads a response to its end, whatever its format. A reply without an end is a failed request. */
import type { IncomingMessage } from 'node:http';
import { type JsonObject, parseJson } from '../../definitions/json.ts';
import { objectIn } from '../../definitions/json-parts.ts';
import { readText } from '../../network/request.ts';
import { unpacked } from '../../network/unpack.ts';
import { brokeOff, notJson } from './failures.ts';
import { LINGER_MS, WIRE_LIMIT } from './model.ts';

export interface Progress {
  /** The server has said that the reply is over. */
  readonly isOver: boolean;
  /** The listener wants no more. */
  readonly isDropped: boolean;
}

export const readWhole = (response: IncomingMessage): Promise<string> =>
  readText(response, WIRE_LIMIT).catch((error: unknown) => {
    throw brokeOff(error);
  });

/** One line or event of a stream. */
export function chunkIn(text: string): JsonObject {
  const chunk = parseJson(text);
  if (chunk === undefined) throw notJson();
  return objectIn(chunk);
}

/** Hands the text to `parser` as it comes. What the parser throws ends the request. */
export function readStream(
  response: IncomingMessage,
  parser: { feed(text: string): void; flush?(): void },
  reply: Progress,
): Promise<void> {
  return new Promise((resolve, reject) => {
    let cause: unknown;
    let linger: NodeJS.Timeout | undefined;
    const body = unpacked(response).setEncoding('utf8');
    body.on('data', (text: string) => {
      if (reply.isDropped) return;
      try {
        parser.feed(text);
      } catch (error) {
        reject(error);
        response.destroy();
        return;
      }
      if (reply.isDropped) response.destroy();
      else if (reply.isOver) linger ??= setTimeout(() => response.destroy(), LINGER_MS);
    });
    body.on('error', (error) => {
      cause = error;
    });
    body.on('close', () => {
      clearTimeout(linger);
      try {
        if (response.complete) parser.flush?.();
        if (reply.isOver || reply.isDropped) resolve();
        else reject(brokeOff(cause));
      } catch (error) {
        reject(error);
      }
    });
  });
}
