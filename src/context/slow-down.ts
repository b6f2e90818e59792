/** Lets a command learn that a model is slowing down, wherever in a project that model was built. */
let listener: (() => void) | undefined;

export function onFirstSlowDown(tell: () => void): void {
  listener = tell;
}

export function announceSlowDown(): void {
  listener?.();
  listener = undefined;
}
