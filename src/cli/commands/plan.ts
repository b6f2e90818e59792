import { prepare } from '../../evaluation/prepare.ts';
import { strictRefusal } from '../../evaluation/refusals.ts';
import { planLines } from '../../reports/text-report.ts';
import type { CommonOptions, Handler } from '../command.ts';
import { EXIT } from '../exit-codes.ts';
import { chooseEvaluation, openForRehearsal } from '../open.ts';

interface PlanOptions extends CommonOptions {
  trial?: boolean;
  strict?: boolean;
}

export const handler: Handler<PlanOptions> = async ({ args: [name], options, terminal }) => {
  const evaluation = chooseEvaluation(await openForRehearsal(options, terminal), name);
  const prepared = await prepare(evaluation, { trial: options.trial });
  terminal.printJsonOr(prepared.plan, ...planLines(evaluation.name, prepared.plan, terminal.paint));

  const refusal = strictRefusal(prepared, options.strict);
  if (refusal) terminal.note(terminal.paintNotes.red(refusal.message));
  return refusal && options.strict ? EXIT.usage : EXIT.ok;
};
