import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['faults/*.test.ts'],
    globalSetup: 'test/global-setup.ts',
    testTimeout: 3_600_000,
    disableConsoleIntercept: true,
    env: { no_proxy: '127.0.0.1,localhost' },
  },
});
