/** Lets a run record every real call of an attempt, or answer it from a recording. */
import { AsyncLocalStorage } from 'node:async_hooks';
import type { CallContext, Tool } from '../agent/tool.ts';
import type { Json } from '../definitions/json.ts';

export interface RealCall {
  tool: string;
  input: Json;
  signal: AbortSignal;
}

/** Gives the output of a call, or throws its error. The real tool runs only if it calls `make`. */
export type CallInterceptor = (call: RealCall, make: () => unknown) => unknown;

const interceptors = new AsyncLocalStorage<CallInterceptor | undefined>();

/** Covers the tools that the gate gives, and those that the user's code holds for itself. */
export const interceptingCalls = <Result>(
  interceptor: CallInterceptor | undefined,
  work: () => Result,
): Result => (interceptor ? interceptors.run(interceptor, work) : work());

/** A nested agent is not intercepted, since its own tools are. Whatever a tool calls in turn is part of its one call. */
export function callReally(tool: Tool, input: Json, context: CallContext): unknown {
  const interceptor = interceptors.getStore();
  if (!interceptor || tool.executor || tool.isPure?.(context.scope)) return tool.execute(input, context);
  const make = (): unknown => interceptors.run(undefined, () => tool.execute(input, context));
  return interceptor({ tool: tool.name, input, signal: context.signal }, make);
}
