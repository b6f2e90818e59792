/** Tokens that open nothing: they are prose, or tags that are out of place. */
import { reason } from '../../definitions/reason.ts';
import { type Cursor, closes, isTornFrom, opens } from './cursor.ts';
import { closesWrapper } from './dialects.ts';
import type { Draft } from './draft.ts';
import { CUT_OFF, type Fault, TORN } from './reading.ts';
import type { Token } from './tokens.ts';

const NO_TOOL_NAME: Fault = { fault: reason('replies.inputWithoutTool') };
const OPENERS = [
  '<tool_input>',
  '<tool_call>',
  '<function_calls>',
  '<invoke',
  '<final_answer>',
  '<|tool_call',
  '<|python_tag|>',
  '<|channel|>',
  '<|start|>',
  '[tool_calls]',
];

/** With `isMentioned`, the token stands where it may be a word of the answer. */
export function addStrayToken(cursor: Cursor, draft: Draft, next: Token, isMentioned: boolean): void {
  const closesNothing = { fault: reason('replies.closesNothing', { tag: next.raw }) };
  const closesCall = closes(next, 'tool') || closes(next, 'tool_input') || closesWrapper(next);
  if (next.kind === 'torn') {
    addTornTag(cursor, draft, next);
  } else if (closesCall && draft.hasLookalike) {
    draft.hold(next.raw);
  } else if (isMentioned && !draft.afterCalls) {
    draft.addProse(next);
  } else if (closes(next, 'final_answer')) {
    // After an answer and more prose, the earlier closing tag may have been a word of the answer.
    if (draft.proseFollows && !draft.hasCalls) draft.fail(closesNothing);
  } else if (opens(next, 'tool_input')) {
    draft.fail(NO_TOOL_NAME);
  } else if (closesCall) {
    if (!draft.afterCalls) draft.fail(closesNothing);
    draft.extend(cursor.position);
  } else {
    if (next.kind === 'fence') draft.extend(cursor.position);
    draft.addProse(next);
  }
}

function addTornTag(cursor: Cursor, draft: Draft, next: Token): void {
  const isFrom = (tag: string): boolean => isTornFrom(next, tag) && (next.raw.length > 1 || draft.hasCalls);
  const isDiscarded = draft.hasCalls && (isFrom('<observation>') || isFrom('<final_answer>'));
  if (isDiscarded || isFrom('</final_answer>')) return;
  if (OPENERS.some(isFrom) || next.raw.startsWith('<function=')) draft.fail(cursor.cutOff ? CUT_OFF : TORN);
  else draft.addProse(next);
}
