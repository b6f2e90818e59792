/** Run in a process of its own: prints one contender's CPU time for an iteration, in microseconds. */
import { contenders } from './contenders.ts';
import { ANSWER, ITERATIONS_PER_STEP } from './workload.ts';

const WARM_UP_STEPS = 1000;
const STEPS = 1000;

const [name, baseUrl = ''] = process.argv.slice(2);
const step = await contenders[name as keyof typeof contenders](baseUrl);

async function repeat(times: number): Promise<void> {
  for (let done = 0; done < times; done++) {
    if ((await step()) !== ANSWER) throw new Error(`${name} gave the wrong answer.`);
  }
}

await repeat(WARM_UP_STEPS);
const before = process.cpuUsage();
await repeat(STEPS);
const { user, system } = process.cpuUsage(before);
console.log((user + system) / (STEPS * ITERATIONS_PER_STEP));
