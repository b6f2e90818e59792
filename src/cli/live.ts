/** What the commands that use real tools share. */
import { text } from 'node:stream/consumers';
import { type AgentResponse, resumeStep, runStep } from '../agent/step.ts';
import type { Executor, Tool } from '../agent/tool.ts';

import { ModelError } from '../definitions/errors.ts';
import { writeJson } from '../definitions/json.ts';
import { noSuchName } from '../definitions/names.ts';
import type { Decision, ToolCall } from '../definitions/pending.ts';
import { english } from '../definitions/reason.ts';
import { SCRIPTED_LABEL, type StepEvent } from '../definitions/records.ts';
import { printable } from '../definitions/text.ts';
import type { Message } from '../definitions/values.ts';
import type { Origin } from '../project/origin.ts';
import { everyTool } from '../simulation/links.ts';
import { type CommonOptions, untilInterrupted, usageError } from './command.ts';
import { chooseAgent, loadWithProgress } from './models.ts';
import { openForLiveUse } from './open.ts';
import { Prompts } from './prompts.ts';
import type { Terminal } from './terminal.ts';

export interface LiveOptions extends CommonOptions {
  approve?: string[];
  model?: string;
  verbose?: boolean;
  raw?: boolean;
}

export const inputFrom = async (argument: string): Promise<string> =>
  argument === '-' ? (await text(process.stdin)).replace(/\r?\n$/, '') : argument;

/** Each name given to --approve must be that of one of `tools`, or of a tool behind them. */
export function checkApprovals(approved: readonly string[] | undefined, tools: readonly Tool[]): void {
  const names = [...everyTool(tools)].map(({ name }) => name);
  const stray = approved?.find((name) => !names.includes(name));
  if (stray !== undefined) throw usageError(`--approve: ${english(noSuchName('tool', stray, names))}`);
}

/** Prints what a model or a tool wrote: as it is for a script, and made harmless for a terminal. */
export const printResult = (result: string, terminal: Terminal): void =>
  terminal.print(terminal.isWatched ? printable(result) : result);

/** A response as JSON, without the fields that only serve to continue it in code. */
export function responseJson(response: AgentResponse): object {
  const { history: _history, output: _output, status, agent_output, ...rest } = response.toJSON();
  return { status, agent_output, ...rest };
}

/** Steps with one agent, shown in the terminal, with approvals from the flags or from a person. */
export class LiveConversation {
  history: readonly Message[] = [];
  readonly prompts: Prompts;
  readonly origin: Origin;
  readonly #agent: Executor;
  readonly #options: LiveOptions;
  readonly #terminal: Terminal;
  #isMidAnswer = false;
  #saidScripted = false;

  static async open(name: string, options: LiveOptions, terminal: Terminal): Promise<LiveConversation> {
    const project = await openForLiveUse(options, terminal);
    const agent = chooseAgent(project, name, options);
    checkApprovals(options.approve, [...agent.tools, ...project.assembly.tools]);
    await loadWithProgress(agent.model, terminal);
    return new LiveConversation(agent, project.origin, options, terminal);
  }

  private constructor(agent: Executor, origin: Origin, options: LiveOptions, terminal: Terminal) {
    this.origin = origin;
    this.#agent = agent;
    this.#options = options;
    this.#terminal = terminal;
    this.prompts = new Prompts(terminal);
  }

  /** The Response also has the input, so that what is printed can be saved as a scenario. */
  async step(input: string): Promise<AgentResponse & { input: string }> {
    const response = await this.#respond(input).catch((error: unknown) => {
      if (error instanceof ModelError) this.history = error.history ?? this.history;
      throw error;
    });
    this.history = response.history;
    this.#finish(response);
    return Object.assign(response, { input: this.origin.secrets.hideIn(input) });
  }

  async #respond(input: string): Promise<AgentResponse> {
    const emit = (event: StepEvent): void => this.#show(event);
    const decide = (call: ToolCall): Promise<Decision | undefined> => this.#decide(call);
    this.#terminal.status('Thinking…');
    let response = await untilInterrupted((signal) =>
      runStep(this.#agent, input, this.history, { signal, emit, decide }),
    );
    while (response.pending) {
      const { pending } = response;
      const decision = await this.#decide(pending.call);
      if (!decision) break;
      response = await untilInterrupted((signal) =>
        resumeStep(this.#agent, pending, decision, { signal, emit, decide }),
      );
    }
    return response;
  }

  /** Text sent to a pipe cannot be erased, so a pipe gets the answer only when it is final. */
  get #streams(): boolean {
    return this.#terminal.isWatched && !this.#options.json && !this.#options.raw;
  }

  #show(event: StepEvent): void {
    const terminal = this.#terminal;
    if (event.type === 'call') terminal.status(`Calling ${event.call.tool}…`);
    else if (event.type === 'observation') terminal.status('Thinking…');
    else if (event.type === 'text' && this.#streams) {
      terminal.write(printable(event.text.replaceAll('\r', '')));
      this.#isMidAnswer = true;
    } else if (event.type === 'retract' && this.#isMidAnswer) {
      terminal.print(terminal.paint.dim(' (not the answer)'));
      this.#isMidAnswer = false;
    }
  }

  /** Undefined when there is nobody to ask. */
  async #decide({ tool, input }: ToolCall): Promise<Decision | undefined> {
    if (this.#options.approve?.includes(tool)) return { approved: true };
    if (!this.#terminal.canAsk) return undefined;
    this.#terminal.note(
      this.#terminal.paintNotes.yellow(`The agent wants to call ${tool} ${printable(writeJson(input))}`),
    );
    const approved = await this.prompts.confirm('Approve this real call?');
    return approved === undefined ? undefined : { approved };
  }

  #finish({ status, output, raw, error, pending, scripted, toolsUsed }: AgentResponse): void {
    const terminal = this.#terminal;
    const { json, raw: wantsRaw } = this.#options;
    if (this.#isMidAnswer) terminal.print(status === 'aborted' ? terminal.paint.dim(' (stopped)') : '');
    else if (!json && (status === 'answered' || (wantsRaw && raw)))
      printResult(wantsRaw ? raw : output, terminal);
    this.#isMidAnswer = false;
    if (error) {
      const advice = pending ? ` It was not called. To approve it, add --approve ${pending.call.tool}.` : '';
      terminal.note(terminal.paintNotes.red(`No answer. ${printable(error)}${advice}`));
    }
    for (const { tool } of toolsUsed.filter(({ effectUnknown }) => effectUnknown))
      terminal.warn(`The call to ${printable(tool)} gave no result, but it may have taken effect.`);
    if (scripted && !this.#saidScripted) terminal.note(terminal.paintNotes.yellow(SCRIPTED_LABEL));
    this.#saidScripted ||= scripted === true;
  }
}
