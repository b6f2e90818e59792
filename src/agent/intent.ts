/** Decides whether a reply is an answer, calls or a fault, given what has been said in its step so far. */
import type { AgentBehaviour } from '../definitions/agent.ts';
import type { Frame } from '../definitions/pending.ts';
import type { Reply } from './ask-model.ts';
import { REPEATS_FEEDBACK, repeats } from './feedback.ts';
import type { Protocol } from './protocol.ts';
import type { Schema } from './schema.ts';
import { withNativeIds } from './text-calls.ts';
import { type Intent, type Toolset, understand } from './understand.ts';

/** Sent to a model whose whole reply was an empty list of calls. */
export const ASK_FOR_ANSWER = 'No tool is needed, then. Reply to my last request in plain words.';

interface Agent {
  behaviour: AgentBehaviour;
  protocol: Protocol;
  tools: Toolset;
  outputSchema: Schema | undefined;
}

/** `complaints` holds what was wrong with the step's earlier replies, as the model was told it. */
export async function intentOf(
  reply: Reply,
  { behaviour, protocol, tools, outputSchema }: Agent,
  frame: Frame,
  complaints: ReadonlySet<string>,
): Promise<Intent> {
  const intent = await understand(reply, tools, outputSchema);
  if ('answer' in intent && !outputSchema) {
    const { answer } = intent;
    const isRepeat = (complaint: string): boolean =>
      repeats(answer, complaint) || answer === behaviour.handleParseErrors;
    return [...complaints].some(isRepeat) ? REPEATS_FEEDBACK : intent;
  }
  if (!('calls' in intent) || reply.calls.length > 0) return intent;
  if (intent.calls.length > 0) {
    return protocol.name === 'native' ? { calls: withNativeIds(intent.calls, frame.messages) } : intent;
  }
  // A model that declines and says nothing is asked once for its answer. After that, its answer is empty.
  const mayAsk = frame.iterations < behaviour.maxIterations && !complaints.has(ASK_FOR_ANSWER);
  return mayAsk ? intent : understand({ ...reply, meaning: { answer: '' } }, tools, outputSchema);
}
