import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parse } from 'yaml';
import { EnsayoError, messageOf } from '../../definitions/errors.ts';
import { writeJson } from '../../definitions/json.ts';
import { DEFAULT_LOCAL_MODEL, type ModelSettings } from '../../definitions/model.ts';
import { projectJsonSchema } from '../../definitions/project.ts';
import { PROJECT_FILE } from '../../project/files/project-file.ts';
import { shownPath } from '../../project/files/text-file.ts';
import { MODEL_FORMS, modelFromChoice } from '../../project/model-choice.ts';
import { services } from '../../providers/remote/services.ts';
import type { Handler } from '../command.ts';
import { EXIT } from '../exit-codes.ts';
import { Prompts } from '../prompts.ts';
import { projectText, SCHEMA_FILE, SCRIPTED_MODEL, TOOLS_FILE, TOOLS_MODULE } from '../starter.ts';
import type { Terminal } from '../terminal.ts';

export const handler: Handler = async ({ options, terminal }) => {
  const path = resolve(options.project ?? '.');
  const file = existsSync(path) && statSync(path).isDirectory() ? join(path, PROJECT_FILE) : path;
  const beside = (name: string): string => join(dirname(file), name);
  const taken = [file, beside(TOOLS_FILE)].find((each) => existsSync(each));
  if (taken)
    throw new EnsayoError(
      'exists',
      `${shownPath(taken)} is already there. Move it, or start in another folder.`,
    );

  const choice = process.env.ENSAYO_MODEL?.trim() || (await askForModel(terminal));
  if (choice === undefined) return EXIT.interrupted;
  const model = modelOf(choice);
  const text = projectText(model);
  const files = new Map([
    [file, file.endsWith('.json') ? asJsonFile({ $schema: SCHEMA_FILE, ...parse(text) }) : text],
    [beside(TOOLS_FILE), TOOLS_MODULE],
    [beside(SCHEMA_FILE), asJsonFile(projectJsonSchema())],
  ]);
  if (!existsSync(beside('.gitignore'))) files.set(beside('.gitignore'), '.env\n.ensayo/\nnode_modules/\n');
  writeAll(files);

  const written = [...files.keys()].map(shownPath);
  terminal.printJsonOr(
    { files: written },
    `Wrote ${written.join(', ')}.`,
    ...nextSteps(model, options.project),
  );
  return EXIT.ok;
};

const asJsonFile = (value: unknown): string => `${writeJson(value, 2)}\n`;

async function askForModel(terminal: Terminal): Promise<string | undefined> {
  if (!terminal.canAsk) return 'local';
  terminal.note(`Which model? Press Enter for ${DEFAULT_LOCAL_MODEL}, which runs here with no key.`);
  terminal.note(`Or give ${MODEL_FORMS}, or "scripted".`);
  const reply = await new Prompts(terminal).ask('Model: ');
  return reply === undefined ? undefined : reply.trim() || 'local';
}

function modelOf(choice: string): ModelSettings {
  const model = choice === 'scripted' ? SCRIPTED_MODEL : modelFromChoice(choice);
  if (model) return model;
  throw new EnsayoError(
    'invalid_model',
    `"${choice}" names no model. Give "scripted", "local", ${MODEL_FORMS}.`,
  );
}

function writeAll(files: Map<string, string>): void {
  try {
    for (const [file, content] of files) {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, content);
    }
  } catch (error) {
    throw new EnsayoError('cannot_save', `The project could not be written: ${messageOf(error)}`);
  }
}

function aboutModel(model: ModelSettings): string {
  switch (model.provider) {
    case 'scripted':
      return 'Its model is scripted: the replies are written in the project file.';
    case 'local':
      return 'Its model runs in this process, through the package node-llama-cpp.';
    case 'openai-compatible':
      return 'If its server needs a key, set ENSAYO_API_KEY in the environment or in .env.';
    case 'ollama':
      return `Ollama must be running, and have the model: ollama pull ${model.model}`;
    default:
      return `Its model needs a key: set ${services[model.provider].keyVariables[0]} in the environment or in .env.`;
  }
}

function nextSteps(model: ModelSettings, project: string | undefined): string[] {
  const flag = project ? ` -p ${writeJson(project)}` : '';
  return [
    aboutModel(model),
    '',
    'Rehearse it, and nothing is sent:',
    `  ensayo eval${flag}`,
    'Use it live, and the message goes to outbox.txt:',
    `  ensayo ask assistant "Tell Ana that the meeting is at ten."${flag}`,
  ];
}
