/** Wakes one waiting loop. The loop goes on in its own async context, not in that of the code that woke it. */
export class WakeSignal {
  #isPending = false;
  #wake: (() => void) | undefined;

  notify(): void {
    this.#isPending = true;
    this.#wake?.();
  }

  /** Returns at once if `notify` has been called since the last wait. */
  async wait(mostMs: number): Promise<void> {
    if (!this.#isPending) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        timer = setTimeout(resolve, mostMs);
      });
      clearTimeout(timer);
    }
    this.#isPending = false;
  }
}
