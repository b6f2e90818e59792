import { projectOn, scenarioAt } from '../speed/scenarios.ts';
import { Site } from './site.ts';

/** The same run for any number of workers: half a minute of work for four. */
const SCENARIOS = 1920;

/** Attempts a second, from the start of one run to its end. The server itself does no work. */
export async function throughput(postgres: string, baseUrl: string, workers: number): Promise<number> {
  const site = await Site.open(postgres, '--no-worker');
  try {
    for (let started = 0; started < workers; started++) await site.start('worker');
    await site.define(
      projectOn(
        baseUrl,
        Array.from({ length: SCENARIOS }, (_, index) => scenarioAt(index)),
      ),
    );
    const { startedAt, finishedAt = '' } = await site.run('orders');
    return (SCENARIOS * 1000) / (Date.parse(finishedAt) - Date.parse(startedAt));
  } finally {
    await site.close();
  }
}
