import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['{src,web,examples,test}/**/*.test.ts'],
    globalSetup: 'test/global-setup.ts',
    // Only a guard against a hang: no test depends on how fast the machine is.
    testTimeout: 120_000,
    unstubEnvs: true,
    // Most tests wait for a process or a server, so no core need be left free.
    maxWorkers: '100%',
    slowTestThreshold: 10_000,
    // Tests reach only loopback, and extra certificates slow the start of every process.
    env: { no_proxy: '127.0.0.1,localhost', NODE_EXTRA_CA_CERTS: '' },
  },
});
