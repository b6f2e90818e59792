/** `npm start`: one live request, then a rehearsal, with the shop's ledger shown after each. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileURLToPath } from 'node:url';
import colours from 'picocolors';
import { parse } from 'yaml';
import { modelFromChoice } from '../../src/project/model-choice.ts';
import { openShop } from './shop.ts';

const CLI = fileURLToPath(new URL('../../dist/cli.cjs', import.meta.url));
const PROJECT = fileURLToPath(new URL('ensayo.yaml', import.meta.url));
const REQUEST = 'Please refund order A-118. It arrived broken.';
const NEEDS_MODEL = ['ask', 'chat', 'eval'];
const EXIT = { failed: 1, unreachable: 3, interrupted: 130 };

const { bold } = colours.createColors(process.stdout.isTTY === true && !process.env.NO_COLOR);
const shop = await openShop();

const namesProject = (args: string[]): boolean => args.some((arg) => /^(?:--project(?:=|$)|-p)/.test(arg));

/** Runs the CLI, on the example unless `args` name a project, and gives its exit code. */
async function ensayo(args: string[], stdout: 'inherit' | 'ignore' = 'inherit'): Promise<number> {
  const noProxy = [process.env.no_proxy ?? process.env.NO_PROXY, '127.0.0.1'].filter(Boolean).join(',');
  const project = namesProject(args) ? [] : ['--project', PROJECT];
  const child = spawn(process.execPath, [CLI, ...project, ...args], {
    // Paths start where the user typed `npm start`.
    cwd: process.env.INIT_CWD,
    env: { ...process.env, SHOP_URL: shop.url, SHOP_TOKEN: shop.token, no_proxy: noProxy },
    stdio: ['inherit', stdout, 'inherit'],
  });
  const stop = (): boolean => child.kill();
  process.once('SIGTERM', stop);
  const [code] = await once(child, 'exit');
  process.off('SIGTERM', stop);
  return code ?? EXIT.interrupted;
}

const HOW_TO_GO_ON = `
The language model could not be had, for the reason above. Run "npm start" again, or set ENSAYO_MODEL to another:
  http://127.0.0.1:8080/v1#qwen3-8b    an OpenAI-compatible server and its model (key: ENSAYO_API_KEY)
  ollama:qwen3:4b                      PROVIDER:MODEL, for openai, anthropic, google or ollama
  hf:OWNER/REPO                        a model on Hugging Face, as GGUF or safetensors
  path/to/model                        a GGUF file, or a folder of safetensors
  scripted                             no language model: replies that were written beforehand`;

const wantedModel = process.env.ENSAYO_MODEL?.trim() || 'main';

/** Gets the model ready, and then does `work`. No other model ever stands in for it. */
async function withModel(work: () => Promise<number>): Promise<number> {
  const code = await ensayo(['prepare', wantedModel], 'ignore');
  if (code === 0) return work();
  if (code !== EXIT.interrupted) console.error(HOW_TO_GO_ON);
  return code;
}

const heading = (text: string): void => console.log(`\n${bold(text)}\n`);
const showLedger = (when: string): void =>
  console.log(bold(`Ledger ${when}: ${shop.ledger.join('; ') || '(empty)'}`));

function modelName(): string {
  if (wantedModel === 'scripted') return 'the scripted model';
  if (wantedModel === 'local') return 'the default local model';
  if (wantedModel === 'main') return parse(readFileSync(PROJECT, 'utf8')).models.main.model;
  // An address may hold a password or a key.
  return wantedModel.replace(/(?<=\/\/)[^/]*@|\?[^#]*/g, '');
}

async function tour(): Promise<number> {
  heading(`1. Live, on ${modelName()}. The tools are real.`);
  showLedger('before');
  console.log(`User: ${REQUEST}`);
  let code = await ensayo([
    'ask',
    'support',
    REQUEST,
    '--approve',
    'refund',
    '--verbose',
    '--model',
    wantedModel,
  ]);
  if (code === EXIT.unreachable) console.error(HOW_TO_GO_ON);
  if (code > EXIT.failed) return code;
  showLedger('after');
  if (shop.ledger.length === 0) console.log('This model did not make the refund. A stronger one may.');

  heading('2. Rehearsal. The same agent, but simulated versions answer for the tools that write.');
  const entriesBefore = shop.ledger.length;
  code = await ensayo(['eval', 'support', '--model', wantedModel]);
  console.log();
  showLedger('after the rehearsal');
  if (shop.ledger.length !== entriesBefore) throw new Error('The rehearsal changed the ledger.');
  console.log('The rehearsal left the ledger as it was.');
  console.log(
    '\nThe project is examples/shop/ensayo.yaml. Try "npm start -- chat support" or "npm start -- --help".',
  );
  console.log(`To open this example in the web app: ${bold('npm start -- serve')}`);
  // A scenario that a weak model fails is a result, not a crash.
  return code === EXIT.failed ? 0 : code;
}

/** A copy of the project whose agent has this model. The server's store is kept beside it. */
function projectOn(choice: string): string {
  const project = parse(readFileSync(PROJECT, 'utf8'));
  project.models.main = project.models[choice] ?? modelFromChoice(choice, process.env.INIT_CWD);
  const copy = fileURLToPath(new URL('.ensayo/app/ensayo.json', import.meta.url));
  mkdirSync(dirname(copy), { recursive: true });
  writeFileSync(copy, JSON.stringify(project, null, 2));
  return copy;
}

function passOn(args: string[]): Promise<number> {
  const command = args.find((arg) => !arg.startsWith('-')) ?? '';
  if (namesProject(args) || args.some((arg) => /^(?:--model|--help|-h)(?:=|$)/.test(arg)))
    return ensayo(args);
  if (command === 'serve') return withModel(() => ensayo([...args, '--project', projectOn(wantedModel)]));
  if (NEEDS_MODEL.includes(command)) return withModel(() => ensayo([...args, '--model', wantedModel]));
  return ensayo(args);
}

// Ctrl-C reaches the CLI too, which decides what it means. The shop has to outlive it.
process.on('SIGINT', () => {});
const args = process.argv.slice(2);
process.exitCode = await (args.length > 0 ? passOn(args) : withModel(tour)).finally(shop.close);
