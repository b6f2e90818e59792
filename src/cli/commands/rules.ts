import { existsSync } from 'node:fs';
import { extname, resolve } from 'node:path';
import { type Json, parseJson } from '../../definitions/json.ts';
import { conversationsIn } from '../../definitions/past-calls.ts';
import { readLines, readTextFile } from '../../project/files/text-file.ts';
import { writeYaml } from '../../project/files/write-yaml.ts';
import { runPath } from '../../reports/runs/run-file.ts';
import { record } from '../../simulation/recording.ts';
import { type Handler, usageError } from '../command.ts';
import { inputFrom } from '../live.ts';
import { openToRead } from '../open.ts';

const SOURCES = 'the id of a run, or what "ask", "chat" or "eval" printed with --json';

export const handler: Handler = async ({ args: [source = ''], options, terminal }) => {
  const { origin } = await openToRead(options, terminal);
  const conversations = conversationsIn(await read(source, origin.folder));
  if (conversations.length === 0) throw usageError(`"${source}" holds no conversation. Give ${SOURCES}.`);

  const { simulations, warnings } = record(conversations, origin.secrets);
  for (const warning of warnings) terminal.warn(warning);
  if (Object.keys(simulations).length === 0)
    terminal.note('No real call was made there, so there are no rules.');
  if (options.json) terminal.printJson({ simulations, warnings });
  else terminal.write(writeYaml({ simulations }));
};

async function read(source: string, folder: string): Promise<Json | undefined> {
  if (source === '-') return parseJson(await inputFrom(source));
  const file = [resolve(source), runPath(folder, source)].find((path) => existsSync(path));
  if (!file) throw usageError(`There is no run or file "${source}". Give ${SOURCES}.`);
  if (extname(file) !== '.jsonl') return parseJson(readTextFile(file, Number.POSITIVE_INFINITY));
  const records: Json[] = [];
  // A run that was killed may end in half a line.
  for await (const { text } of readLines(file, Number.POSITIVE_INFINITY))
    records.push(parseJson(text) ?? null);
  return records;
}
