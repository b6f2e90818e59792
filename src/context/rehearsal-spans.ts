/** A run and an attempt as spans. The conventions have no such spans, but they have an event for a check. */
import type { Attempt } from '../definitions/records.ts';
import type { SpanPlan } from './tracing.ts';

export const runSpan = (evaluation: string): SpanPlan<string> => ({
  name: `run ${evaluation}`,
  attributes: { 'ensayo.rehearsal': true, 'ensayo.evaluation': evaluation },
  ended: (end, span) => span.setAttribute('ensayo.status', end),
});

type AttemptKey = Pick<Attempt, 'scenario' | 'repeat'> & { retry?: boolean };

export function attemptSpan({ scenario, repeat, retry }: AttemptKey): SpanPlan<Attempt> {
  return {
    name: `attempt ${scenario}`,
    attributes: {
      'ensayo.rehearsal': true,
      'ensayo.scenario': scenario,
      'ensayo.repeat': repeat,
      'ensayo.retry': retry,
    },
    ended({ status, error, scripted = false, steps }, span, tracer) {
      span.setAttributes({ 'ensayo.status': status, 'ensayo.scripted': scripted });
      if (status === 'errored') tracer.fail(span, status, error);
      for (const [step, { checks }] of steps.entries()) {
        for (const [check, { passed, reason, labelledBy }] of checks.entries()) {
          span.addEvent('gen_ai.evaluation.result', {
            'gen_ai.evaluation.name': `step ${step + 1}, check ${check + 1}`,
            'gen_ai.evaluation.score.label': passed ? 'pass' : 'fail',
            'gen_ai.evaluation.score.value': passed ? 1 : 0,
            ...(labelledBy && { 'ensayo.labelled_by': labelledBy }),
            ...tracer.content({ 'gen_ai.evaluation.explanation': reason }),
          });
        }
      }
    },
  };
}
