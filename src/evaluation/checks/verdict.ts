/** Finds a judge's verdict in a reply that says more than that. */
import { JsonScanner } from '../../agent/reply/json-scanner.ts';
import { parseLooseJson, unfence } from '../../agent/reply/loose-json.ts';
import { isObject, isSameJson, type JsonObject, writeJson } from '../../definitions/json.ts';

/** Inside a JSON string, its quotes would be escaped. */
const DECISION = /(?<!\\)["']passed["']\s*:\s*"?(true|false)/gi;
/** An object whose first key follows at once. Other braces are prose. */
const OBJECT_START = /\{\s{0,200}["']?\w{1,40}["']?\s{0,8}:/g;

/** A model may try out verdicts while it reasons. */
const REASONING =
  /^[\s\S]*(?:<\/(?:think|seed:think|thinking|thought|reasoning)>|\[\/THINK\]|<channel\|>|<\|channel\|>final)/i;

/** The objects in `text` that have the key `passed`. */
function verdictsIn(text: string): JsonObject[] {
  const verdicts: JsonObject[] = [];
  let end = 0;
  for (const { index } of text.matchAll(OBJECT_START)) {
    if (index < end) continue;
    end = text.length - new JsonScanner().write(text.slice(index)).length;
    const value = parseLooseJson(text.slice(index, end));
    if (isObject(value) && 'passed' in value) verdicts.push(value);
  }
  return verdicts;
}

/** Whether `text` decides both ways, if only in a verdict that is broken or was cut off. */
function contradictsItself(text: string): boolean {
  const decisions = [
    ...[...text.matchAll(DECISION)].map(([, decision = '']) => decision.toLowerCase()),
    ...verdictsIn(text).map(({ passed }) => String(passed)),
  ];
  return new Set(decisions).size > 1;
}

/**
 * The verdict as JSON, or undefined when it is not certain. A verdict among prose is ignored if the `evidence` holds
 * the same one, since the judge may only be quoting it.
 */
export function findVerdict(answer: string, reply: string, evidence: readonly string[]): string | undefined {
  const verdict = verdictsIn(answer).at(-1);
  if (!verdict || contradictsItself(answer) || contradictsItself(reply.replace(REASONING, '')))
    return undefined;
  const isAlone = isObject(parseLooseJson(unfence(answer)));
  const isQuoted = !isAlone && evidence.flatMap(verdictsIn).some((other) => isSameJson(other, verdict));
  return isQuoted ? undefined : writeJson(verdict);
}
