/** `npm run bench:quality`: how often a real model makes the right calls, through each contender. */
import { execFileSync } from 'node:child_process';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import type { Model } from '../../src/agent/model.ts';
import { model as modelSchema } from '../../src/definitions/model.ts';
import { parse } from '../../src/definitions/parse.ts';
import { buildModel } from '../../src/project/build-model.ts';
import { fileOrigin } from '../../src/project/files/environment.ts';
import { MODEL_FORMS, modelFromChoice } from '../../src/project/model-choice.ts';
import { type Case, sample, USUAL_SETS } from './bfcl.ts';
import { ensayo } from './ensayo.ts';
import { promptOnCard, withCardPrompt } from './model-card.ts';
import { type Outcome, Outcomes } from './outcomes.ts';
import { type Contender, Referee } from './referee.ts';
import { differenceOf, tableOf } from './table.ts';

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    only: { type: 'string', multiple: true, default: ['default', 'own'] },
    set: { type: 'string', multiple: true, default: USUAL_SETS },
    size: { type: 'string', default: '50' },
    card: { type: 'string' },
    threads: { type: 'string' },
    context: { type: 'string' },
    'at-once': { type: 'string', default: '4' },
    tune: { type: 'boolean', default: false },
    again: { type: 'boolean', default: false },
    failures: { type: 'boolean', default: false },
  },
});
const [folder, choice = ''] = positionals;
const chosen = modelFromChoice(choice);
if (!folder || !chosen) throw new Error(`Give the folder of BFCL, and a model: ${MODEL_FORMS}.`);
const settings = parse(modelSchema, chosen);
const isLocal = settings.provider === 'local';
const atOnce = Number(flags['at-once']);
const modelName = `${'model' in settings && basename(settings.model)} ${isLocal ? 'local' : 'server'}`;

function modelWith(localSettings: object = {}): Model {
  const threads = flags.threads ? Number(flags.threads) : undefined;
  const contextTokens = flags.context ? Number(flags.context) : undefined;
  // A server is given what `local` does by default, and as long as a busy processor takes.
  const more = isLocal
    ? { threads, parallel: atOnce, contextTokens, ...localSettings }
    : { temperature: 0, maxTokens: 1024, timeoutMs: 3_600_000 };
  return buildModel(parse(modelSchema, { ...chosen, ...more }), fileOrigin(process.cwd()));
}

const CONTENDERS: Record<string, () => Contender | Promise<Contender>> = {
  default: () => ensayo(modelWith()),
  xml: () => ensayo(modelWith(), { protocol: 'xml' }),
  native: () => ensayo(modelWith(), { protocol: 'native' }),
  async own() {
    const model = modelWith({ grammar: false, minConfidence: 0 });
    return ensayo(flags.card ? withCardPrompt(model, await promptOnCard(flags.card)) : model, {
      protocol: 'native',
    });
  },
  async langchain() {
    if (settings.provider !== 'openai-compatible') throw new Error('LangChain needs a server: URL#MODEL.');
    execFileSync(process.execPath, ['scripts/setup.js', '--peers'], { stdio: 'inherit' });
    return (await import('../peers/langchain.ts')).langchain(settings);
  },
};

async function play(name: string, contender: Contender, played: Case): Promise<Outcome> {
  const referee = new Referee(played);
  await contender(referee);
  const { outcome, replies } = referee;
  console.error(`${name}, ${played.id}: ${outcome.verdict}`);
  if (flags.failures && outcome.verdict !== 'right') {
    for (const each of [played.question, played.answers, ...replies])
      console.error(`  ${JSON.stringify(each)}`);
  }
  return outcome;
}

async function playAll(name: string, cases: Case[]): Promise<Outcome[]> {
  const create = CONTENDERS[name];
  if (!create)
    throw new Error(`There is no contender "${name}". Choose from ${Object.keys(CONTENDERS).join(', ')}.`);
  const outcomes = new Outcomes(flags.tune ? `tuning ${modelName}` : modelName, name, flags.again);
  const open = cases.filter(({ id }) => !outcomes.get(id));
  if (open.length < cases.length)
    console.log(
      `${name}: ${cases.length - open.length} outcomes are from an earlier run. --again measures them anew.`,
    );
  if (open.length > 0) {
    const contender = await create();
    const waiting = open.values();
    async function takeTurns(): Promise<void> {
      for (const played of waiting) outcomes.add(await play(name, contender, played));
    }
    await Promise.all(Array.from({ length: atOnce }, takeTurns));
  }
  return cases.flatMap(({ id }) => outcomes.get(id) ?? []);
}

const cases = sample(folder, flags.set, flags.tune ? 0 : 1, Number(flags.size));
const results = new Map<string, Outcome[]>();
for (const name of flags.only) results.set(name, await playAll(name, cases));

console.log(`\n${modelName}, on ${cases.length} ${flags.tune ? 'even' : 'odd'}-numbered cases.\n`);
console.log(tableOf(cases, results));
const own = results.get('own');
for (const [name, outcomes] of results) {
  if (own && outcomes !== own)
    console.log(`\n${name} less own, case by case: ${differenceOf(outcomes, own)}.`);
}
