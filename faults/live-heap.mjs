// Preloaded with --expose-gc. At SIGUSR2 it prints what the heap still holds after a collection.
import { writeSync } from 'node:fs';

process.on('SIGUSR2', () => {
  globalThis.gc();
  // The CLI sends console.log to standard error, which the soak expects to stay empty.
  writeSync(1, `live heap ${(process.memoryUsage().heapUsed / 2 ** 20).toFixed(1)}\n`);
});
