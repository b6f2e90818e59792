/** Lets a run take down every real call of an attempt, or answer it from a recording. */
import { AsyncLocalStorage } from 'node:async_hooks';
import type { CallContext, Tool } from '../agent/tool.ts';
import type { Json } from '../definitions/json.ts';

export interface RealCall {
  tool: string;
  input: Json;
  signal: AbortSignal;
}

/** Gives the output of a call, or throws its error. The real tool runs only if it calls `make`. */
export type CallTap = (call: RealCall, make: () => unknown) => unknown;

const taps = new AsyncLocalStorage<CallTap | undefined>();

/** Covers the tools that the gate gives, and those that the user's code holds for itself. */
export const tappingCalls = <Result>(tap: CallTap | undefined, work: () => Result): Result =>
  tap ? taps.run(tap, work) : work();

/** An agent is not tapped, since its own tools are. Whatever a tapped tool calls in turn is part of that one call. */
export function callReally(tool: Tool, input: Json, context: CallContext): unknown {
  const tap = taps.getStore();
  if (!tap || tool.executor || tool.isPure?.(context.scope)) return tool.execute(input, context);
  const make = (): unknown => taps.run(undefined, () => tool.execute(input, context));
  return tap({ tool: tool.name, input, signal: context.signal }, make);
}
