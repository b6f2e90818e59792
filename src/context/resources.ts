/** Connections and child processes that outlive a call, so that a command can close them before it exits. */
type Close = () => Promise<unknown>;

const open = new Set<Close>();

/** Returns the function to call if the resource closes earlier. */
export function keepOpen(close: Close): () => void {
  open.add(close);
  return () => open.delete(close);
}

export async function closeAll(): Promise<void> {
  const closing = [...open].map((close) => close());
  open.clear();
  await Promise.allSettled(closing);
}
