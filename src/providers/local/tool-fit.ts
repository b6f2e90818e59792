/**
 * Finds a call of a tool that is not made for the request. A small model that is shown tools calls one, whatever it is
 * asked. But when it is asked separately whether that tool fits, it is usually right.
 */

import { type ModelRequest, parametersOf, type ToolSpec } from '../../agent/model.ts';
import { Shape } from '../../agent/shape.ts';
import type { Usage } from '../../definitions/records.ts';
import { noUsage } from '../../definitions/usage.ts';
import type { Message } from '../../definitions/values.ts';
import { type LoadedModel, SIDE_CONTEXT_TOKENS } from './runtime.ts';

/** Only a sure "No" counts. A model that is too small to judge is sure of nothing, and so holds nothing back. */
const LEAST_CHANCE_OF_NO = 0.95;

/** What the agent was told, and what it was asked. */
interface Task {
  instructions?: string;
  request: string;
}

const question = ({ instructions, request }: Task, tool: string): Message => ({
  role: 'user',
  content: `${instructions ? `Instructions: ${instructions}\n` : ''}Request: ${request}\nTool: ${tool}`,
});

const worked = (task: Task, tool: string, answer: 'Yes' | 'No'): Message[] => [
  question(task, tool),
  { role: 'assistant', content: answer },
];

const OPENING: Message[] = [
  {
    role: 'system',
    content: 'You decide whether a tool does what a request needs, or a step of it. Answer Yes or No.',
  },
  ...worked(
    { request: 'How long is the train ride from Porto to Lisbon?' },
    'buy_train_ticket(from, to, date): Buy a train ticket.',
    'No',
  ),
  ...worked(
    { request: 'My lamp, invoice 77, has stopped working. Is it still under warranty?' },
    'get_invoice(number): Look up an invoice.',
    'Yes',
  ),
  ...worked(
    { request: 'Find the median of 3, 9 and 4, and of 8 and 2.' },
    'median(numbers): Calculate the median of a list.',
    'Yes',
  ),
  ...worked(
    { request: 'Who painted the ceiling of this chapel?' },
    'painting_price(title): Estimate the price of a painting.',
    'No',
  ),
];

/** Instructions may call for a tool that the request alone does not. */
const WITH_INSTRUCTIONS = worked(
  { instructions: 'Leave questions about diets to a nurse.', request: 'Is fasting good for me?' },
  'page_staff(message): Page a member of staff.',
  'Yes',
);

function describe(tool: ToolSpec): string {
  const names = tool.input ? Shape.of(parametersOf(tool)).propertyNames : [];
  return `${tool.name}(${names.join(', ')}): ${tool.description}`;
}

/** Later in a conversation a call may rest on an earlier turn or on a result, so only a first request is a whole task. */
function taskOf({ protocol, messages, conversation: [first, ...later] }: ModelRequest): Task | undefined {
  // In XML the instructions cannot be told from the rest of the prompt.
  if (protocol !== 'native' || !first || later.length > 0) return undefined;
  return { instructions: messages.find(({ role }) => role === 'system')?.content, request: first.content };
}

/** `noneFits` says that the model is sure that none of the tools that it called fits. `usage` is that of the questions. */
export async function checkToolFit(
  { model, tokenize, generateAside }: LoadedModel,
  request: ModelRequest,
  called: readonly ToolSpec[],
): Promise<{ noneFits: boolean; usage: Usage }> {
  const usage = noUsage();
  const task = taskOf(request);
  if (!task || called.length === 0 || called.some(({ name }) => task.instructions?.includes(name)))
    return { noneFits: false, usage };
  const opening = task.instructions ? [...OPENING, ...WITH_INSTRUCTIONS] : OPENING;
  for (const tool of called) {
    const prompt = tokenize([...opening, question(task, describe(tool))], []);
    if (prompt.length + 2 > SIDE_CONTEXT_TOKENS) return { noneFits: false, usage };
    let isUnfit = false;
    await generateAside({
      prompt,
      signal: request.signal,
      sampling: {},
      wantsChance: () => true,
      onToken(token, chance) {
        isUnfit = model.detokenize([token]).trim() === 'No' && chance >= LEAST_CHANCE_OF_NO;
        return false;
      },
    });
    usage.inputTokens += prompt.length;
    usage.outputTokens += 1;
    if (!isUnfit) return { noneFits: false, usage };
  }
  return { noneFits: true, usage };
}
