/** Run in a process of its own: prints the CPU time of a step, in milliseconds, with one thing at a given size. */
import { createAgent, defineTool, type Message, openaiCompatible } from '../../src/index.ts';
import { ANSWER, getOrder, QUESTION, TOOL } from './workload.ts';

const ROUNDS = 20;

const [baseUrl = '', what, size] = process.argv.slice(2);
const many = (kind: string): number[] => [...Array(what === kind ? Number(size) : 0).keys()];
const history = many('history').map(
  (index): Message => ({ role: index % 2 ? 'assistant' : 'user', content: ANSWER }),
);
const names = [TOOL.name, ...many('tools').map((index) => `tool_${index}`)];
const model = openaiCompatible({ baseUrl, model: 'instant' });

/** Making the agent is part of it, since that is where tools cost most. */
async function repeat(): Promise<void> {
  for (let done = 0; done < ROUNDS; done++) {
    const tools = names.map((name) => defineTool({ ...TOOL, name, run: getOrder }));
    const { status } = await createAgent({ model, tools }).run(QUESTION, { history });
    if (status !== 'answered') throw new Error(`The step ended as ${status}.`);
  }
}

await repeat();
const before = process.cpuUsage();
await repeat();
const { user, system } = process.cpuUsage(before);
console.log((user + system) / ROUNDS / 1000);
