import { resolve } from 'node:path';
import { parseJson } from '../../definitions/json.ts';
import { stepsIn } from '../../definitions/past-calls.ts';
import { withWarnings } from '../../definitions/reason.ts';
import { appendScenario, asYamlItem } from '../../project/files/append-scenario.ts';
import { readTextFile } from '../../project/files/text-file.ts';
import { scenarioFrom } from '../../simulation/saved-scenario.ts';
import { type CommonOptions, type Handler, usageError } from '../command.ts';
import { inputFrom } from '../live.ts';
import { openToRead } from '../open.ts';

interface ScenarioOptions extends CommonOptions {
  name: string;
  to?: string;
}

const LEFT_OUT = 'The steps before the last /new are left out.';

export const handler: Handler<ScenarioOptions> = async ({ args: [source = ''], options, terminal }) => {
  const { origin } = await openToRead(options, terminal);
  const text =
    source === '-' ? await inputFrom(source) : readTextFile(resolve(source), Number.POSITIVE_INFINITY);
  const steps = stepsIn(parseJson(text));
  if (!steps)
    throw usageError(`"${source}" holds no conversation. Give what "ask" or "chat" printed with --json.`);

  const start = steps.findLastIndex(({ startsAfresh }) => startsAfresh);
  const saved = scenarioFrom(options.name, steps.slice(Math.max(start, 0)), origin.secrets);
  if (start > 0) Object.assign(saved, withWarnings([...saved.warningsData, LEFT_OUT]));
  for (const warning of saved.warnings) terminal.warn(warning);
  if (options.to) {
    await appendScenario(resolve(options.to), saved.scenario);
    terminal.note(`Saved "${options.name}" to ${options.to}.`);
  }
  if (options.json) terminal.printJson(saved);
  else if (!options.to) terminal.write(asYamlItem(saved.scenario));
};
