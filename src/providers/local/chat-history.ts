import type { ChatHistoryItem, ChatModelResponse } from 'node-llama-cpp';
import { parseJson } from '../../definitions/json.ts';
import type { Message } from '../../definitions/values.ts';

/** The runtime keeps a native call, its result and what the model says next in one turn of the model's. */
export function toChatHistory(messages: readonly Message[]): ChatHistoryItem[] {
  const history: ChatHistoryItem[] = [];
  const modelTurn = (): ChatModelResponse['response'] => {
    const last = history.at(-1);
    if (last?.type === 'model') return last.response;
    history.push({ type: 'model', response: [] });
    return modelTurn();
  };

  for (const [position, message] of messages.entries()) {
    if (message.role === 'system' || message.role === 'user')
      history.push({ type: message.role, text: message.content });
    if (message.role !== 'assistant') continue;
    if (message.content) modelTurn().push(message.content);
    for (const [index, { tool, input }] of (message.calls ?? []).entries()) {
      const output = messages[position + 1 + index]?.content ?? '';
      modelTurn().push({
        type: 'functionCall',
        name: tool,
        params: parseJson(input),
        result: parseJson(output) ?? output,
        startsNewChunk: index === 0,
      });
    }
  }
  modelTurn();
  return history;
}
