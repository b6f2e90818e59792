import { ModelError } from '../../definitions/errors.ts';
import { printable } from '../../definitions/text.ts';
import { callsMadeBefore, type Handler } from '../command.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import { LiveConversation, type LiveOptions, responseJson } from '../live.ts';

export const chat: Handler<LiveOptions> = async ({ args: [agent = ''], options, terminal }) => {
  const conversation = await LiveConversation.open(agent, options, terminal);
  const { bold, dim, red } = terminal.paintNotes;
  if (terminal.canAsk) {
    terminal.note(
      bold(`Live chat with "${agent}": its tools are real.`),
      dim('/new starts afresh. /exit or Ctrl-D ends.'),
    );
  }

  const steps: object[] = [];
  let code: ExitCode = EXIT.ok;
  for (;;) {
    const input = (await conversation.prompts.ask('> '))?.trim();
    if (input === undefined || input === '/exit') break;
    if (input === '/new') conversation.history = [];
    if (input === '' || input === '/new') continue;
    try {
      const response = await conversation.step(input);
      steps.push(responseJson(response));
      if (response.status !== 'answered' && !terminal.canAsk) code = EXIT.failed;
      if (response.status === 'aborted' && !terminal.canAsk) break;
    } catch (error) {
      // A person keeps the conversation, and can try again.
      if (!(error instanceof ModelError && terminal.canAsk)) throw error;
      terminal.note(red(printable(error.message)), ...callsMadeBefore(error));
    }
  }
  if (options.json) terminal.printJson({ steps });
  return code;
};
