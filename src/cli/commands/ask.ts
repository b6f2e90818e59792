import { type Handler, usageError } from '../command.ts';
import { EXIT } from '../exit-codes.ts';
import { inputFrom, LiveConversation, type LiveOptions, responseJson } from '../live.ts';

export const handler: Handler<LiveOptions> = async ({
  args: [agent = '', argument = ''],
  options,
  terminal,
}) => {
  const input = await inputFrom(argument);
  if (input.trim() === '') throw usageError('The input is empty. Give the agent something to answer.');
  const conversation = await LiveConversation.open(agent, options, terminal);
  const response = await conversation.step(input);
  if (options.json) terminal.printJson(responseJson(response));
  if (response.status === 'aborted') return EXIT.interrupted;
  return response.status === 'answered' ? EXIT.ok : EXIT.failed;
};
