/**
 * Runs before each test file that shares its process with others. The project's own modules are evaluated anew, so that
 * nothing that they remember, such as a secret to hide, passes from one file to the next.
 */
import { AsyncLocalStorage } from 'node:async_hooks';
import { afterAll, vi } from 'vitest';

vi.resetModules();

// Before Node 24, each AsyncLocalStorage that has been used slows every later promise. Each file makes its own, so
// they are noted, and switched off when it ends.
const used = new Set();
const { run } = AsyncLocalStorage.prototype;
AsyncLocalStorage.prototype.run = function (...args) {
  used.add(this);
  return run.apply(this, args);
};

afterAll(() => {
  AsyncLocalStorage.prototype.run = run;
  for (const storage of used) storage.disable();
  vi.unstubAllEnvs();
});
