import { type Attempt, type Run, SCRIPTED_LABEL } from '../../definitions/records.ts';
import { prepare, refuseUnsafe } from '../../evaluation/prepare.ts';
import { attemptLines, planLines, summaryLines } from '../../reports/text-report.ts';
import { type Handler, reportTo } from '../command.ts';
import { agentNameOf, chooseEvaluation } from '../evaluations.ts';
import { EXIT, type ExitCode } from '../exit-codes.ts';
import { chooseAgent, getReady } from '../models.ts';
import { openForRehearsal } from '../open.ts';
import { type RunFlags, runAndSave } from '../run.ts';

interface EvalOptions extends RunFlags {
  minPassRate?: number;
  model?: string;
  quiet?: boolean;
}

/** A rate such as 7/10 is not exact in binary, and must not miss 0.7 for that. */
const ROUNDING = 1e-9;

export const evaluate: Handler<EvalOptions> = async ({ args: [name], options, terminal }) => {
  const { json = false, model, minPassRate } = options;
  const project = await openForRehearsal(options, terminal);
  const evaluation = chooseEvaluation(project, name);
  const agent =
    model === undefined
      ? evaluation.agent
      : chooseAgent(project, agentNameOf(project, evaluation), { model });
  const prepared = await prepare({ ...evaluation, agent });

  const { paint, show } = reportTo(terminal, options);
  show(...planLines(evaluation.name, prepared.plan, paint), '');
  if (options.strict || evaluation.strict) refuseUnsafe(prepared);
  for (const needed of [agent.model, prepared.judgeModel]) await getReady(needed, terminal);

  const onAttempt = (attempt: Attempt): void => {
    if (json || (options.quiet && attempt.status === 'passed')) return;
    show(...attemptLines(attempt, options.repeat > 1, paint), '');
  };
  const setting = { terminal, folder: project.origin.folder, keepsAttempts: json, onAttempt };
  const { run, path, scripted } = await runAndSave(prepared, options, setting);

  show(...summaryLines(run.summary, paint), paint.dim(`Saved in ${path}`));
  if (scripted) show(paint.yellow(SCRIPTED_LABEL));
  if (json) terminal.printJson(run);
  const code = exitCodeOf(run, minPassRate);
  if (code === EXIT.failed && minPassRate) show(paint.red(`The pass rate is below ${minPassRate}.`));
  return code;
};

function exitCodeOf({ summary, cancelled }: Run, minPassRate: number | undefined): ExitCode {
  if (cancelled) return EXIT.interrupted;
  if (summary.errored > 0) return EXIT.errored;
  const isEnough =
    minPassRate === undefined ? summary.failed === 0 : summary.passRate + ROUNDING >= minPassRate;
  return isEnough ? EXIT.ok : EXIT.failed;
}
