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

/** Runs the CLI on the example, and gives its exit code. */
async function ensayo(args: string[], stdout: 'inherit' | 'ignore' = 'inherit'): Promise<number> {
  const noProxy = [process.env.no_proxy ?? process.env.NO_PROXY, '127.0.0.1'].filter(Boolean).join(',');
  const child = spawn(process.execPath, [CLI, '--project', PROJECT, ...args], {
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

function explainFallback(): string {
  console.error(`
No language model could be had, for the reason above. To name one, set ENSAYO_MODEL to:
  http://127.0.0.1:8080/v1#qwen3-8b    an OpenAI-compatible server and its model (key: ENSAYO_API_KEY)
  ollama:qwen3:4b                      PROVIDER:MODEL, for openai, anthropic, google or ollama
  hf:OWNER/REPO                        a GGUF model on Hugging Face
  path/to/model.gguf                   a GGUF file
Going on with the scripted model, whose replies were written beforehand.`);
  return 'scripted';
}

async function chooseModel(): Promise<string> {
  const wanted = process.env.ENSAYO_MODEL?.trim() || 'main';
  const code = await ensayo(['prepare', wanted], 'ignore');
  if (code === EXIT.interrupted) process.exit(code);
  return code === 0 ? wanted : explainFallback();
}

const heading = (text: string): void => console.log(`\n${bold(text)}\n`);
const showLedger = (when: string): void =>
  console.log(bold(`Ledger ${when}: ${shop.ledger.join('; ') || '(empty)'}`));

function askLive(model: string): Promise<number> {
  const named = model === 'main' ? 'the default local model' : model.replace(/(?<=\/\/)[^/]*@|\?[^#]*/g, '');
  heading(`1. Live, on ${model === 'scripted' ? 'the scripted model' : named}. The tools are real.`);
  showLedger('before');
  console.log(`User: ${REQUEST}`);
  return ensayo(['ask', 'support', REQUEST, '--approve', 'refund', '--verbose', '--model', model]);
}

async function tour(): Promise<number> {
  let model = await chooseModel();
  let code = await askLive(model);
  if (code === EXIT.unreachable) {
    model = explainFallback();
    code = await askLive(model);
  }
  if (code > EXIT.failed) return code;
  showLedger('after');
  if (shop.ledger.length === 0) console.log('This model did not make the refund. A stronger one may.');

  heading('2. Rehearsal. The same agent, but simulated versions answer for the tools that write.');
  const entriesBefore = shop.ledger.length;
  code = await ensayo(['eval', 'support', '--concurrency', '1', '--model', model]);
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

async function passOn(args: string[]): Promise<number> {
  const command = args.find((arg) => !arg.startsWith('-')) ?? '';
  const hasModel = args.some((arg) => /^(?:--model|--help|-h)(?:=|$)/.test(arg));
  if (command === 'serve' && !hasModel) return ensayo([...args, '--project', projectOn(await chooseModel())]);
  return ensayo(
    NEEDS_MODEL.includes(command) && !hasModel ? [...args, '--model', await chooseModel()] : args,
  );
}

// Ctrl-C reaches the CLI too, which decides what it means. The shop has to outlive it.
process.on('SIGINT', () => {});
const args = process.argv.slice(2);
process.exitCode = await (args.length > 0 ? passOn(args) : tour()).finally(shop.close);
