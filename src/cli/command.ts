/** What every command shares: its terminal, Ctrl-C, and how an error becomes words and an exit code. */

import { closeAll } from '../context/resources.ts';
import { onFirstSlowDown } from '../context/slow-down.ts';
import { traceIfAsked, tracer } from '../context/tracing.ts';
import { DefinitionError, EnsayoError, ModelError, messageOf } from '../definitions/errors.ts';
import { type ReasonOrText, withData } from '../definitions/reason.ts';
import { printable } from '../definitions/text.ts';
import { programSecrets } from '../project/origin.ts';
import { EXIT, type ExitCode } from './exit-codes.ts';
import { Terminal } from './terminal.ts';

export interface CommonOptions {
  project?: string;
  json?: boolean;
}

interface Invocation<Options> {
  args: string[];
  options: Options;
  terminal: Terminal;
}

/** A handler that gives no exit code has succeeded. */
export type Handler<Options = CommonOptions> = (
  invocation: Invocation<Options>,
) => Promise<ExitCode> | Promise<void>;

/** Imports a command's module. Each handler has options of its own, which Commander has checked. */
export type LoadCommand = () => Promise<{ handler: Handler<never> }>;

export async function runCommand(load: LoadCommand, args: string[], options: CommonOptions): Promise<never> {
  const terminal = new Terminal(options.json);
  traceIfAsked(programSecrets);
  onFirstSlowDown(() => terminal.note("Slowing down to stay within the provider's rate limit."));
  const { handler } = await load();
  const code = await handler({ args, options: options as never, terminal }).catch((error: unknown) =>
    report(error, options, terminal),
  );
  await closeAll();
  await tracer
    ?.shutDown()
    .catch((error: unknown) => terminal.warn(`Traces were not sent: ${messageOf(error)}`));
  return terminal.exit(code ?? EXIT.ok);
}

/** A mistake in a command's arguments or flags. */
export const usageError = (message: ReasonOrText): EnsayoError => new EnsayoError('usage', message);

function report(error: unknown, { json }: CommonOptions, terminal: Terminal): ExitCode {
  const isExpected = error instanceof EnsayoError;
  const message = messageOf(error);
  const account = isExpected ? message : String((error as Error)?.stack ?? error);
  terminal.note(terminal.paintNotes.red(printable(account)), ...callsMadeBefore(error));
  const progress = error instanceof ModelError ? error.progress : undefined;
  const problems =
    error instanceof DefinitionError
      ? error.problems.map((problem) => ({ ...problem, ...withData('message', problem.message) }))
      : undefined;
  if (json)
    terminal.printJson({
      error: { code: isExpected ? error.code : 'internal', message, problems },
      ...progress,
    });
  return isExpected && !(error instanceof ModelError) ? EXIT.usage : EXIT.errored;
}

/** A line that lists the calls which a step had made when its model failed, if it had made any. */
export function callsMadeBefore(error: unknown): string[] {
  const calls = (error instanceof ModelError && error.progress?.toolsUsed) || [];
  return calls.length > 0
    ? [`These calls had been made by then: ${calls.map(({ tool }) => tool).join(', ')}.`]
    : [];
}

/** Runs `work` with a signal that the first Ctrl-C aborts. A second one ends the process. */
export async function untilInterrupted<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  function abort(): void {
    controller.abort();
    // This waits a turn, because some libraries end the process if they find that they are the only listener.
    setImmediate(() => process.off('SIGINT', abort));
  }
  process.on('SIGINT', abort);
  try {
    return await work(controller.signal);
  } finally {
    process.off('SIGINT', abort);
  }
}
