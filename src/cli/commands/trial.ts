import { EnsayoError } from '../../definitions/errors.ts';
import { DEFAULT_MARGIN } from '../../definitions/evaluation.ts';
import { SCRIPTED_LABEL } from '../../definitions/records.ts';
import { refuseUnsafe } from '../../evaluation/prepare.ts';
import { concludeTrial, prepareTrial } from '../../evaluation/trial.ts';
import { planLines } from '../../reports/text-report.ts';
import { trialLines } from '../../reports/trial-report.ts';
import { type Handler, reportTo } from '../command.ts';
import { agentNameOf, chooseEvaluation } from '../evaluations.ts';
import { EXIT } from '../exit-codes.ts';
import { chooseAgent, getReady } from '../models.ts';
import { openForRehearsal } from '../open.ts';
import { type RunFlags, runAndSave } from '../run.ts';

interface TrialOptions extends RunFlags {
  model?: string;
  agent?: string;
  margin?: number;
}

export const trial: Handler<TrialOptions> = async ({ args: [name], options, terminal }) => {
  const { model, margin = DEFAULT_MARGIN } = options;
  if ((model === undefined) === (options.agent === undefined)) {
    throw new EnsayoError('usage', 'Name the candidate, with either --model or --agent.');
  }
  if (margin <= 0 || margin >= 1)
    throw new EnsayoError('usage', 'Give a --margin above 0 and below 1, such as 0.05.');
  const project = await openForRehearsal(options, terminal);
  const evaluation = chooseEvaluation(project, name);
  const agent = chooseAgent(project, options.agent ?? agentNameOf(project, evaluation), { model });
  if (model !== undefined && !agent.model) {
    throw new EnsayoError(
      'usage',
      'The agent of this evaluation has no model to replace. Name another with --agent.',
    );
  }
  const prepared = await prepareTrial(evaluation, agent, margin);
  const { baseline, candidate } = prepared;

  // The verdict is to be the first thing on standard output.
  const plans = [baseline, candidate].map(({ plan }) =>
    planLines(evaluation.name, plan, terminal.paintNotes).join('\n'),
  );
  const warnings = prepared.warnings.map((warning) => terminal.paintNotes.yellow(`Warning: ${warning}`));
  terminal.note([...new Set(plans)].join('\n\nFor the candidate:\n'), ...warnings, '');
  if (options.strict || evaluation.strict) refuseUnsafe(baseline, candidate);
  for (const needed of [evaluation.agent.model, agent.model, baseline.judgeModel])
    await getReady(needed, terminal);

  const setting = { terminal, folder: project.origin.folder, keepsAttempts: true };
  const before = await runAndSave(baseline, options, setting);
  if (before.run.cancelled) return EXIT.interrupted;
  const after = await runAndSave(candidate, options, setting);
  if (after.run.cancelled) return EXIT.interrupted;

  const result = concludeTrial(prepared, before.run, after.run);
  const { paint, show } = reportTo(terminal, options);
  show(...trialLines(result, paint), paint.dim(`Saved in ${before.path} and ${after.path}`));
  if (before.scripted || after.scripted) show(paint.yellow(SCRIPTED_LABEL));
  if (options.json) terminal.printJson(result);
  if ([before.run, after.run].some(({ summary }) => summary.errored > 0)) return EXIT.errored;
  return result.verdict === 'good_enough' ? EXIT.ok : EXIT.failed;
};
