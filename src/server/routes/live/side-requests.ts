/**
 * Chat clients ask the model of a conversation for its title, tags and the like. Such a side request quotes the
 * conversation, so an agent could do again what was asked there. By default nothing marks one but its wording.
 */
import type { Message } from '../../../definitions/values.ts';
import type { Workspace } from '../../../platform/workspace/workspace.ts';

const NO_TOOLS = /:no-tools$/;

/** How the last message of a side request begins. */
const OPENINGS = [
  // Open WebUI: titles, tags, follow-ups, search queries, image prompts and autocompletion. It also puts
  // retrieved documents before a real turn under this heading, and that asks for a response.
  /^### Task:\s(?!\s*Respond to the user query).*\n<chat_history>/s,
  // Open WebUI: a note's title, compaction, a call's emoji, merged responses, memory, and the choice of its own tools.
  /^### Task:\s+Generate a concise\b.{0,20} title\b/,
  /^### Task:\s+Summarize the conversation history\b/,
  /^Your task is to reflect the speaker's likely facial expression\b/,
  /^You have been provided with a set of responses from various models\b/,
  /^Review the completed conversation turn\b/,
  /^History:\n[A-Z]+: """/,
  // LibreChat: a structured title, and summaries.
  /^Analyze this conversation and provide:\s+1\. The detected language\b/,
  /^Hold on, before you continue I need you to write me a checkpoint\b/,
  /^Hold on again, update your checkpoint\b/,
  // Any client: a first sentence that asks for the conversation's title.
  /^(?:please )?(?:generate|create|write|provide|suggest) an? [^.\n]{0,60}\btitle\b[^.\n]{0,40} (?:this|the|our)(?: following| above)? (?:conversation|chat)\b/i,
];

/** Open WebUI's choice of its own tools, in a first turn. "Query:" alone could be anyone's message. */
const choosesClientsTools = (input: string, history: Message[]): boolean =>
  input.startsWith('Query: ') &&
  history.some(({ role, content }) => role === 'system' && /^Available Tools: /m.test(content));

export function readsAsSideRequest({ input, history }: { input: string; history: Message[] }): boolean {
  const text = input.trimStart();
  return OPENINGS.some((opening) => opening.test(text)) || choosesClientsTools(text, history);
}

/** `NAME:no-tools` stands for NAME, unless an agent has that very name. */
export const agentNamedBy = (model: string, workspace: Workspace): string =>
  workspace.find('agents', model) ? model : model.replace(NO_TOOLS, '');
