import { type Attempt, SCRIPTED_LABEL } from '../../definitions/records.ts';
import { type Prepared, prepare, strictRefusal } from '../../evaluation/prepare.ts';
import { asRun, newRunId, type RunEnd, runEvaluation } from '../../evaluation/runner.ts';
import type { Project } from '../../project/files/project-file.ts';
import { shownPath } from '../../project/files/text-file.ts';
import { RunFile } from '../../reports/run-file.ts';
import { attemptLines, planLines, summaryLines } from '../../reports/text-report.ts';
import { type CommonOptions, type Handler, untilInterrupted } from '../command.ts';
import { chooseEvaluation } from '../evaluations.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import { chooseAgent, getReady } from '../models.ts';
import { openForRehearsal } from '../open.ts';

interface EvalOptions extends CommonOptions {
  repeat: number;
  concurrency: number;
  strict?: boolean;
  minPassRate?: number;
  model?: string;
  quiet?: boolean;
}

/** A rate such as 7/10 is not exact in binary, and must not miss 0.7 for that. */
const ROUNDING = 1e-9;

export const evaluate: Handler<EvalOptions> = async ({ args: [name], options, terminal }) => {
  const { json, repeat, concurrency } = options;
  const project = await openForRehearsal(options, terminal);
  const prepared = await prepareFrom(project, name, options);
  const { evaluation, plan } = prepared;
  const { model } = evaluation.agent;

  const paint = json ? terminal.paintNotes : terminal.paint;
  const show = (...lines: string[]): void => (json ? terminal.note(...lines) : terminal.print(...lines));
  show(...planLines(evaluation.name, plan, paint), '');
  const refusal = (options.strict || evaluation.strict) && strictRefusal(prepared);
  if (refusal) throw refusal;
  await getReady(model, terminal);

  const id = newRunId();
  let scripted = model?.scripted ?? false;
  const file = new RunFile(project.origin.folder, {
    id,
    evaluation: evaluation.name,
    model: model?.name,
    scripted,
    repeat,
    plan,
  });
  const kept: Attempt[] = [];
  const planned = prepared.scenarioCount * repeat;
  let done = 0;
  const showProgress = (): void => terminal.progress(done / planned, `${done} of ${planned} attempts`);
  const sink = (attempt: Attempt, position: number): void => {
    file.add(attempt);
    scripted ||= attempt.scripted === true;
    if (json) kept[position] = attempt;
    else if (!options.quiet || attempt.status !== 'passed')
      show(...attemptLines(attempt, repeat > 1, paint), '');
    done++;
    showProgress();
  };
  showProgress();
  const end = await untilInterrupted((signal) =>
    runEvaluation(prepared, { repeat, concurrency, signal, sink }),
  );
  file.finish(end.summary, end.cancelled);

  if (end.cancelled) show(paint.yellow(`Stopped after ${done} of ${planned} attempts.`));
  show(...summaryLines(end.summary, paint), paint.dim(`Saved in ${shownPath(file.path)}`));
  if (scripted) show(paint.yellow(SCRIPTED_LABEL));
  if (json) terminal.printJson(asRun(id, prepared, end, kept));
  const code = exitCodeOf(end, options.minPassRate);
  if (code === EXIT.failed && options.minPassRate)
    show(paint.red(`The pass rate is below ${options.minPassRate}.`));
  return code;
};

function prepareFrom(project: Project, name: string | undefined, { model }: EvalOptions): Promise<Prepared> {
  const evaluation = chooseEvaluation(project, name);
  if (model === undefined) return prepare(evaluation);
  const agent = project.definition.evaluations[evaluation.name]?.agent ?? '';
  return prepare({ ...evaluation, agent: chooseAgent(project, agent, { model }) });
}

function exitCodeOf({ summary, cancelled }: RunEnd, minPassRate: number | undefined): ExitCode {
  if (cancelled) return EXIT.interrupted;
  if (summary.errored > 0) return EXIT.errored;
  const isEnough =
    minPassRate === undefined ? summary.failed === 0 : summary.passRate + ROUNDING >= minPassRate;
  return isEnough ? EXIT.ok : EXIT.failed;
}
