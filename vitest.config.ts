import { existsSync, statfsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const ALL = ['{src,web,examples,test}/**/*.test.ts'];
const IN_A_BROWSER = ['web/tests/!(words).test.ts', 'src/reports/html/html-report.test.ts'];
/** These change their process for good: they load a native runtime, or register a tracer. */
const IN_OWN_PROCESS = ['src/providers/local/**/*.test.ts', 'src/context/tracing.test.ts'];

/** Stores wait for the disk at every commit. So temporary files go to memory, where there is room for them. */
function folderInMemory(): string | undefined {
  if (!existsSync('/dev/shm')) return undefined;
  const { bavail, bsize } = statfsSync('/dev/shm');
  return bavail * bsize > 2 ** 32 ? '/dev/shm' : undefined;
}

const temporary = process.env.TMPDIR ?? folderInMemory();
if (temporary) process.env.TMPDIR = temporary;

const common = {
  // Only a guard against a hang: no test depends on how fast the machine is.
  testTimeout: 120_000,
  unstubEnvs: true,
  // Tests reach only loopback, and extra certificates slow the start of every process.
  env: { no_proxy: '127.0.0.1,localhost', NODE_EXTRA_CA_CERTS: '' },
};

/** One process runs many files, so that packages are loaded once. */
const sharingProcesses = { ...common, isolate: false, setupFiles: 'test/fresh-modules.ts' };

export default defineConfig({
  test: {
    globalSetup: 'test/global-setup.ts',
    // More than there are cores, since some tests spend their time waiting for a timeout or a poll.
    maxWorkers: availableParallelism() + 2,
    slowTestThreshold: 10_000,
    projects: [
      { test: { ...sharingProcesses, name: 'browser', include: IN_A_BROWSER } },
      { test: { ...common, name: 'isolated', include: IN_OWN_PROCESS } },
      {
        test: {
          ...sharingProcesses,
          name: 'main',
          include: ALL,
          exclude: ['**/node_modules/**', ...IN_A_BROWSER, ...IN_OWN_PROCESS],
        },
      },
    ],
  },
});
