/** Scores each reader of replies on test/data/replies.jsonl, which is model-written, model-labelled and rich in faults. */
import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import type { Model } from '../../src/agent/model.ts';
import { createAgent, defineTool } from '../../src/index.ts';
import { REPLY_TOOLS } from '../../test/reply-tools.ts';
import { PEER_READERS } from '../peers/readers.ts';

export interface Reading {
  calls?: { tool: string; input: unknown }[];
  final?: string;
  retry?: boolean;
}

export interface Reply {
  kind: string;
  reply: string;
  finish: string;
  expect: Reading;
}

async function ensayo({ reply, finish }: Reply): Promise<Reading> {
  const model = {
    name: 'given',
    reply: async (_request, listener) => ({
      cutOff: listener.text(reply) && finish === 'length',
      calls: [],
      usage: undefined,
    }),
  } as Model;
  const tools = Object.entries(REPLY_TOOLS).map(([name, input]) =>
    defineTool({ name, input: input as never, run: () => 'ok' }),
  );
  const { status, output, toolsUsed } = await createAgent({
    model,
    tools,
    maxIterations: 1,
    handleParseErrors: false,
  }).run('Go.');
  if (status === 'answered') return { final: output };
  return status === 'failed'
    ? { retry: true }
    : { calls: toolsUsed.map(({ tool, input }) => ({ tool, input })) };
}

const rows: Reply[] = readFileSync('test/data/replies.jsonl', 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const wellFormed = rows.filter(({ kind }) => kind === 'well-formed').length;
console.log(
  `| Reader | Right, of ${rows.length} | Of ${wellFormed} well-formed | Replies that led to a call not meant |\n| --- | --- | --- | --- |`,
);
for (const [name, read] of Object.entries({ Ensayo: ensayo, ...PEER_READERS })) {
  const readings = await Promise.all(rows.map(read));
  const right = rows.filter(({ expect }, index) =>
    isDeepStrictEqual(readings[index], expect.retry ? { retry: true } : expect),
  );
  const unmeant = rows.filter(({ expect }, index) =>
    readings[index]?.calls?.some((call) => !expect.calls?.some((meant) => isDeepStrictEqual(call, meant))),
  );
  console.log(
    `| ${name} | ${right.length} | ${right.filter(({ kind }) => kind === 'well-formed').length} | ${unmeant.length} |`,
  );
}
