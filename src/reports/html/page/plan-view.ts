import type { PlannedTool, RunOverview } from '../../../definitions/records.ts';
import { count } from '../../../definitions/text.ts';
import { badge, disclosure, el, note } from './dom.ts';

function answerer({ answeredBy, mayWrite }: PlannedTool, isReplay: boolean): HTMLElement {
  if (answeredBy === 'real' && isReplay) return badge('replayed', 'accent');
  if (answeredBy === 'real') return mayWrite ? badge('real, may write', 'bad') : badge('real', 'unsure');
  if (answeredBy === 'hidden') return badge('hidden');
  if (answeredBy === 'nobody') return badge('not offered');
  return badge({ simulation: 'simulated', tool: 'another tool' }[answeredBy] ?? answeredBy, 'accent');
}

const row = (tool: PlannedTool, isReplay: boolean, where = ''): HTMLElement =>
  el(
    'div',
    'planned',
    el('b', 'code', tool.tool),
    answerer(tool, isReplay),
    el('span', '', tool.reason, where),
  );

export function planView(title: string, { plan, replayed: isReplay = false }: RunOverview): HTMLElement {
  const writers = plan.tools.filter(({ mayWrite }) => mayWrite).length;
  const summary = [
    el('b', '', title),
    el('span', 'note', `What answers for ${count(plan.tools.length, 'tool')}`),
    writers > 0 && !isReplay && badge(`${count(writers, 'real tool')} may write`, 'bad'),
  ];
  const content = (): HTMLElement[] => [
    ...plan.tools.map((tool) => row(tool, isReplay)),
    ...plan.overrides.map((tool) => row(tool, isReplay, ` (in ${count(tool.scenarios, 'scenario')})`)),
    ...plan.warnings.map((warning) => el('p', 'notice', warning)),
    note(plan.note),
  ];
  return el('div', 'rows', disclosure(summary, content));
}
