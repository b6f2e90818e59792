// Preloaded with --expose-gc. At SIGUSR2 it prints what the heap still holds after a collection.
process.on('SIGUSR2', () => {
  globalThis.gc();
  console.log(`live heap ${(process.memoryUsage().heapUsed / 2 ** 20).toFixed(1)}`);
});
