/** Replays tau-bench's recorded conversations with their calls written as XML: `npx tsx bench/quality/tau-bench.ts FILE`. */
import { readFileSync } from 'node:fs';
import { isDeepStrictEqual } from 'node:util';
import { noUsage } from '../../src/definitions/usage.ts';
import { Tally } from '../../src/evaluation/tally.ts';
import { createAgent, defineTool, type Message, scriptedModel } from '../../src/index.ts';

interface Said {
  role: string;
  content: string | null;
  tool_calls?: { function: { name: string; arguments: string } }[];
}

interface Recorded {
  task_id: number;
  trial: number;
  reward: number;
  traj: Said[];
}

const callsIn = (messages: Said[]) =>
  messages.flatMap(({ tool_calls = [] }) => tool_calls.map((call) => call.function));

function asXml(reply: Said): string {
  const calls = callsIn([reply]).map(
    (call) => `<tool>${call.name}</tool><tool_input>${call.arguments}</tool_input>`,
  );
  return calls.length > 0
    ? [reply.content ?? '', ...calls].join('\n')
    : `<final_answer>${reply.content}</final_answer>`;
}

/** How many of its calls reached their tool unchanged and in their place. */
async function replay({ traj }: Recorded, names: string[]): Promise<number> {
  const replies = traj.filter(({ role }) => role === 'assistant');
  const results = traj.filter(({ role }) => role === 'tool');
  const received: unknown[] = [];
  const tools = names.map((name) =>
    defineTool({
      name,
      input: { type: 'object' },
      run: (input) => results[received.push([name, input]) - 1]?.content ?? '',
    }),
  );
  // A conversation may end on a call, so there is one reply more.
  const model = scriptedModel({ replies: [...replies.map(asXml), 'The recording has ended.'] });
  const agent = createAgent({ model, tools, maxIterations: 100 });
  let history: Message[] = [];
  for (const [index, { role, content }] of traj.entries()) {
    if (role === 'user' && traj[index + 1]) ({ history } = await agent.run(content ?? '', { history }));
  }
  return callsIn(replies).filter((call, index) =>
    isDeepStrictEqual(received[index], [call.name, JSON.parse(call.arguments)]),
  ).length;
}

const [path] = process.argv.slice(2);
if (!path) throw new Error("Give the path of a file from tau-bench's historical_trajectories.");
const recorded: Recorded[] = JSON.parse(readFileSync(path, 'utf8'));
const calls = callsIn(recorded.flatMap(({ traj }) => traj));
const names = [...new Set(calls.map(({ name }) => name))];
const tally = new Tally(new Set(recorded.map(({ trial }) => trial)).size);
let unchanged = 0;
for (const each of recorded) {
  unchanged += await replay(each, names);
  const status = each.reward === 1 ? 'passed' : 'failed';
  tally.add({ scenario: String(each.task_id), status, usage: noUsage(), durationMs: 0 });
}
console.log(
  `${recorded.length} conversations on the scripted model: ${unchanged} of ${calls.length} calls arrived unchanged.`,
);
console.log(
  `From their rewards, pass^k is ${tally
    .summary()
    .passK.map((chance) => chance.toFixed(3))
    .join(', ')}.`,
);
