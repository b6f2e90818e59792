/** The loop: ask the model, make its calls, show it the results, until it answers. */

import { unlessAborted } from '../context/abort.ts';
import type { AgentBehaviour, ProtocolName } from '../definitions/agent.ts';
import { EnsayoError, reasonOf } from '../definitions/errors.ts';
import { limits } from '../definitions/limits.ts';
import type { Frame } from '../definitions/pending.ts';
import { english, type Reason, type ReasonOrText, reason, withData } from '../definitions/reason.ts';
import type { Status } from '../definitions/records.ts';
import { clip } from '../definitions/text.ts';
import type { Message } from '../definitions/values.ts';
import { AnswerEvents, askModel, type Reply } from './ask-model.ts';
import { callTool } from './call-tool.ts';
import type { Model, ToolSpec } from './model.ts';
import { observationOf } from './observation.ts';
import type { Prompt } from './prompt.ts';
import { asNativeCall, type Protocol } from './protocol.ts';
import { withoutChannels } from './reply/harmony.ts';
import { type AnswerStream, NOT_STREAMED } from './reply/reading.ts';
import type { Schema } from './schema.ts';
import { Pause, type Resume, type Scope, type StepOutcome } from './tool.ts';
import { ASK_FOR_ANSWER, type Intent, intentOf, type Toolset } from './understand.ts';

export interface LoopSettings {
  behaviour: AgentBehaviour;
  model: Model;
  protocol: Protocol;
  prompt: Prompt;
  tools: Toolset;
  specs: readonly ToolSpec[];
  outputSchema: Schema | undefined;
}

/** How much of an unreadable reply the model is shown again. Such a reply often repeats one phrase without end. */
const UNREADABLE_CHARS_KEPT = 4000;

/** Works on `frame` in place. `resume` is for the first of its unfinished calls. */
export async function runLoop(
  agent: LoopSettings,
  frame: Frame,
  scope: Scope,
  resume?: Resume,
): Promise<StepOutcome> {
  const { maxIterations } = agent.behaviour;
  const complaints = new Set<string>();
  let pause = await makeCalls(agent, frame, scope, resume);
  while (!pause && !scope.signal?.aborted && frame.iterations < maxIterations) {
    frame.iterations++;
    const outcome = await iterate(agent, frame, scope, complaints).catch((error: unknown) => {
      if (!scope.signal?.aborted) throw error;
      return undefined;
    });
    if (outcome) return outcome;
    pause = await makeCalls(agent, frame, scope);
  }
  if (pause) {
    const why = reason('agent.needsApproval', { tool: pause.call.tool });
    return { ...unanswered(frame, 'awaiting_approval', why), pause };
  }
  if (scope.signal?.aborted) return unanswered(frame, 'aborted', reason('agent.stepStopped'));
  return unanswered(frame, 'max_iterations', reason('agent.iterationLimit', { count: maxIterations }));
}

/** One model call. Gives the step's outcome if that ends it; otherwise the frame holds what to do next. */
async function iterate(
  agent: LoopSettings,
  frame: Frame,
  scope: Scope,
  complaints: Set<string>,
): Promise<StepOutcome | undefined> {
  const events = new AnswerEvents(scope.emit);
  const giveUp = (error: unknown): never => {
    // A person who stops an answer keeps the part that was streamed.
    if (!scope.signal?.aborted) events.retract();
    throw error;
  };
  const reply = await nextReply(agent, frame, scope, events).catch(giveUp);
  reply.recorder?.replied(reply);
  if (reply.tooLong) {
    events.retract();
    return unanswered(frame, 'failed', reason('agent.replyTooLong', { limit: limits.replyChars }));
  }

  const intent = await unlessAborted(intentOf(reply, agent, frame, complaints), scope.signal).catch(giveUp);
  frame.raw = 'fault' in intent ? asRead(reply) : reply.text.slice(0, reply.length);
  frame.messages.push(asMessage(reply, intent, agent.protocol.name));
  if (!('answer' in intent)) events.retract();
  const thought =
    reply.calls.length > 0 && 'answer' in reply.meaning
      ? reply.meaning.answer
      : (reply.thoughtData ?? reply.thought);
  if (thought) scope.emit?.({ type: 'thought', ...withData('text', thought) });

  if ('fault' in intent) {
    reply.recorder?.rejected(intent.fault, (written) => agent.tools.find(written)?.name);
    complaints.add(english(intent.fault) + agent.protocol.reminder);
    return handleUnreadable(agent, frame, scope, reply, intent.fault);
  }
  if ('calls' in intent) {
    frame.calls = intent.calls;
    if (intent.calls.length === 0) {
      complaints.add(ASK_FOR_ANSWER);
      frame.messages.push({ role: 'user', content: ASK_FOR_ANSWER });
    }
    return undefined;
  }
  events.complete(intent.answer);
  return { status: 'answered', output: intent.answer, raw: frame.raw, history: frame.messages };
}

function nextReply(agent: LoopSettings, frame: Frame, scope: Scope, events: AnswerEvents): Promise<Reply> {
  const { strictFormat, disableStreaming } = agent.behaviour;
  const request = {
    protocol: agent.protocol.name,
    messages: agent.prompt(frame.messages, frame.start),
    conversation: frame.messages,
    tools: agent.specs,
    outputSchema: agent.outputSchema?.json,
    strictFormat,
    stream: !disableStreaming,
    signal: scope.signal,
  };
  const stream = answerStream(agent, scope, events);
  const startsInReasoning = agent.model.startsInReasoning ?? false;
  const marksReasoning = frame.messages.slice(frame.start).some(opensWithThink);
  const options = { tools: agent.tools, strictFormat, startsInReasoning, marksReasoning, stream };
  return askModel(agent, request, options, scope);
}

function answerStream(
  { behaviour, protocol, outputSchema }: LoopSettings,
  scope: Scope,
  events: AnswerEvents,
): AnswerStream {
  // An answer that may yet break its schema is sent only once it has been checked.
  if (behaviour.disableStreaming || outputSchema) return NOT_STREAMED;
  if (!scope.holdsUndeclaredText) return events;
  // Native calls come after the text, so any of it may turn out to be their preamble.
  if (protocol.name === 'native') return NOT_STREAMED;
  return { write: (text, isDeclared) => isDeclared && events.write(text), retract: events.retract };
}

const opensWithThink = ({ role, content }: Message): boolean =>
  role === 'assistant' && /^\s*<think>/i.test(content);

/** An unreadable reply, with any native calls written after its text. */
const asRead = ({ text, readLength, calls }: Reply): string =>
  [text.slice(0, readLength), ...calls.map(({ tool, input }) => `${tool}(${input})`)]
    .filter(Boolean)
    .join('\n');

function asMessage(reply: Reply, intent: Intent, protocol: ProtocolName): Message {
  const { text, length, meaning, withoutCalls, providerData } = reply;
  const isInText = protocol === 'native' && reply.calls.length === 0 && 'calls' in intent;
  const calls = isInText ? intent.calls.map(asNativeCall) : reply.calls;
  let content = withoutChannels(text.slice(0, length));
  if ('calls' in meaning) content = content.trimEnd() + (meaning.lostCloser ?? '');
  if (protocol === 'native' && (calls.length > 0 || 'answer' in meaning)) content = withoutCalls;
  if ('fault' in intent) content = clip(content, UNREADABLE_CHARS_KEPT);
  // Several providers refuse an empty message.
  if (calls.length === 0 && content.trim() === '') content = '(empty reply)';
  return {
    role: 'assistant',
    content,
    ...(calls.length > 0 && { calls }),
    ...(providerData !== undefined && { providerData }),
  };
}

async function handleUnreadable(
  { behaviour: { handleParseErrors }, protocol }: LoopSettings,
  frame: Frame,
  scope: Scope,
  { calls }: Reply,
  fault: ReasonOrText,
): Promise<StepOutcome | undefined> {
  const { raw } = frame;
  const message = english(fault);
  const tell = (content: string): void => {
    if (calls.length === 0) frame.messages.push({ role: 'user', content });
    for (const { id } of calls) frame.messages.push({ role: 'tool', content, callId: id });
  };
  const fail = (error: Reason): StepOutcome => {
    tell(message);
    return unanswered(frame, 'failed', error);
  };
  scope.emit?.({ type: 'unreadable', ...withData('reason', fault), raw });
  if (handleParseErrors === false) return fail(reason('agent.unreadableReply', { fault }));
  if (handleParseErrors === true) tell(message + protocol.reminder);
  else if (typeof handleParseErrors === 'string') tell(handleParseErrors);
  else {
    try {
      tell(String((await handleParseErrors({ message, raw })) ?? message));
    } catch (error) {
      return fail(reason('agent.handlerThrew', { error: reasonOf(error) }));
    }
  }
  return undefined;
}

/** Makes the frame's unfinished calls in order, until one has to wait for approval. */
async function makeCalls(
  agent: LoopSettings,
  frame: Frame,
  scope: Scope,
  resume?: Resume,
): Promise<Pause | undefined> {
  let resumed = resume && { ...resume, startedId: frame.startedId };
  for (let next = frame.calls[0]; next && !scope.signal?.aborted; next = frame.calls[0]) {
    const { tool: name, input, nativeId } = next;
    const tool = agent.tools.find(name);
    if (!tool || (resumed?.frames.length && !tool.executor))
      throw new EnsayoError('cannot_resume', reason('agent.cannotResume', { tool: name }));
    const call = await callTool(tool, input, scope, resumed);
    if (call instanceof Pause) return call.inside(frame);
    frame.messages.push(toolMessage(observationOf(call, agent.behaviour.maxObservationChars), nativeId));
    frame.calls.shift();
    resumed = undefined;
  }
  return undefined;
}

const toolMessage = (content: string, callId: string | undefined): Message =>
  callId ? { role: 'tool', content, callId } : { role: 'tool', content };

/** Every call in the history gets a result, so that the conversation can go on. */
function unanswered(frame: Frame, status: Status, error: Reason): StepOutcome {
  const notMade = frame.calls.map((call) => toolMessage('This call was not completed.', call.nativeId));
  return { status, output: '', raw: frame.raw, history: [...frame.messages, ...notMade], error };
}
