/** Preloaded, it sets a process's clock ahead by CLOCK_SHIFT_MS. */
const shiftMs = Number(process.env.CLOCK_SHIFT_MS);
const realNow = Date.now;
const now = () => realNow() + shiftMs;

Date.now = now;
globalThis.Date = new Proxy(Date, {
  construct: (target, args, made) => Reflect.construct(target, args.length > 0 ? args : [now()], made),
});
