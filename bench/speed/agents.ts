/** Run in a process of its own: prints one figure of one contender. */
import { readFileSync } from 'node:fs';
import { bare, type Contender, ensayo } from './contenders.ts';
import { ANSWER, ITERATIONS_PER_STEP } from './workload.ts';

const STEPS = 1000;
const AT_ONCE = 500;

const contenders: Record<string, Contender> = {
  bare,
  ensayo,
  LangChain: async (baseUrl) => (await import('../peers/langchain-steps.ts')).langchainSteps(baseUrl),
  'AI SDK': async (baseUrl) => (await import('../peers/ai-sdk-steps.ts')).aiSdkSteps(baseUrl),
};

const [figure, name = '', baseUrl = ''] = process.argv.slice(2);
const step = await contenders[name]?.(baseUrl);

async function repeat(times: number): Promise<void> {
  for (let done = 0; done < times; done++) {
    if ((await step?.()) !== ANSWER) throw new Error(`${name} gave the wrong answer.`);
  }
}

async function microsecondsForIteration(): Promise<number> {
  await repeat(STEPS);
  const before = process.cpuUsage();
  await repeat(STEPS);
  const { user, system } = process.cpuUsage(before);
  return (user + system) / (STEPS * ITERATIONS_PER_STEP);
}

/** `maxRSS` would start at the parent's, so this reads Linux's own mark. */
async function peakMib(): Promise<number> {
  await Promise.all(Array.from({ length: AT_ONCE }, () => repeat(2)));
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1]) / 1024;
}

console.log(await (figure === 'cpu' ? microsecondsForIteration() : peakMib()));
