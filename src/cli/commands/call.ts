import { readInput } from '../../agent/reply/input.ts';
import { callDirectly } from '../../agent/step.ts';
import type { Tool } from '../../agent/tool.ts';
import { type Json, writeJson } from '../../definitions/json.ts';
import { english } from '../../definitions/reason.ts';
import { SCRIPTED_LABEL } from '../../definitions/records.ts';
import { printable, quote } from '../../definitions/text.ts';
import { type Handler, untilInterrupted, usageError } from '../command.ts';
import { EXIT } from '../exit-codes.ts';
import { inputFrom, printResult } from '../live.ts';
import { openForLiveUse } from '../open.ts';

export const handler: Handler = async ({ args: [name = '', argument = ''], options, terminal }) => {
  const tool = (await openForLiveUse(options, terminal)).assembly.tool(name);
  const input = inputFor(tool, await inputFrom(argument));
  terminal.status(`Calling ${name}…`);
  const result = await untilInterrupted(async (signal) => ({
    ...(await callDirectly(tool, input, { signal })),
    aborted: signal.aborted,
  }));
  const { call: made, scripted, aborted } = result;

  if (options.json) terminal.printJson(scripted ? { ...made, scripted } : made);
  else if (made.ok)
    printResult(typeof made.output === 'string' ? made.output : writeJson(made.output, 2), terminal);
  if (!made.ok)
    terminal.note(terminal.paintNotes.red(`The call to "${name}" failed. ${printable(made.error)}`));
  if (scripted) terminal.note(terminal.paintNotes.yellow(SCRIPTED_LABEL));
  if (made.ok) return EXIT.ok;
  return aborted ? EXIT.interrupted : EXIT.failed;
};

function inputFor(tool: Tool, text: string): Json {
  if (!tool.input) return text;
  const read = readInput({ form: 'text', text }, tool.input.json);
  if ('input' in read) return read.input;
  const wanted = quote(tool.input.json, 2000);
  throw usageError(
    `The input of "${tool.name}" cannot be read: ${english(read.fault)}. It must fit ${wanted}.`,
  );
}
