import { resolve } from 'node:path';
import { EnsayoError, ModelError } from '../../definitions/errors.ts';
import type { PastStep } from '../../definitions/past-calls.ts';
import { printable } from '../../definitions/text.ts';
import { appendScenario } from '../../project/files/append-scenario.ts';
import { shownPath } from '../../project/files/text-file.ts';
import type { Origin } from '../../project/origin.ts';
import { scenarioFrom } from '../../simulation/saved-scenario.ts';
import { callsMadeBefore, type Handler, usageError } from '../command.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import { LiveConversation, type LiveOptions, responseJson } from '../live.ts';
import type { Terminal } from '../terminal.ts';

export const handler: Handler<LiveOptions> = async ({ args: [agent = ''], options, terminal }) => {
  const conversation = await LiveConversation.open(agent, options, terminal);
  const { bold, dim, red } = terminal.paintNotes;
  if (terminal.canAsk) {
    terminal.note(
      bold(`Live chat with "${agent}": its tools are real.`),
      dim('/save NAME keeps it as a scenario. /new starts afresh. /exit or Ctrl-D ends.'),
    );
  }

  const steps: object[] = [];
  let sinceNew: PastStep[] = [];
  let code: ExitCode = EXIT.ok;
  for (;;) {
    const input = (await conversation.prompts.ask('> '))?.trim();
    if (input === undefined || input === '/exit') break;
    if (input === '/new') [conversation.history, sinceNew] = [[], []];
    if (/^\/save(?:\s|$)/.test(input)) {
      await save(input, sinceNew, conversation.origin, terminal).catch((error) => {
        if (!(error instanceof EnsayoError)) throw error;
        terminal.note(red(`Not saved. ${printable(error.message)}`));
        if (!terminal.canAsk) code = EXIT.usage;
      });
      continue;
    }
    if (input === '' || input === '/new') continue;
    try {
      const response = await conversation.step(input);
      const startsAfresh = steps.length > 0 && sinceNew.length === 0;
      steps.push({ ...responseJson(response), ...(startsAfresh && { startsAfresh }) });
      sinceNew.push(response);
      if (response.status !== 'answered' && !terminal.canAsk) code = EXIT.failed;
      if (response.status === 'aborted' && !terminal.canAsk) break;
    } catch (error) {
      // In a terminal the chat goes on, so that the person can try again.
      if (!(error instanceof ModelError && terminal.canAsk)) throw error;
      terminal.note(red(printable(error.message)), ...callsMadeBefore(error));
    }
  }
  if (options.json) terminal.printJson({ steps });
  return code;
};

/** The name may have spaces. The last word is the file when it ends as a file's name does. */
async function save(command: string, steps: PastStep[], origin: Origin, terminal: Terminal): Promise<void> {
  const words = command.slice('/save'.length).trim();
  const [, before = words, quoted, bare] =
    /^(.*?)\s*(?:"([^"]+\.[a-z]{3,6})"|(\S+\.[a-z]{3,6}))$/i.exec(words) ?? [];
  const name = before.replace(/^"(.*)"$/, '$1');
  if (!name) throw usageError('Name the scenario: /save NAME [FILE]');
  const file = resolve(quoted ?? bare ?? resolve(origin.folder, 'scenarios.yaml'));
  const { scenario, warnings } = scenarioFrom(name, steps, origin.secrets);
  await appendScenario(file, scenario);
  for (const warning of warnings) terminal.warn(warning);
  terminal.note(printable(`Saved "${name}" to ${shownPath(file)}.`));
}
