/** Rows under their filters. Only a page of them is drawn, so the length of the run hardly matters. */

import { writeJson } from '../../../definitions/json.ts';
import type { Attempt } from '../../../definitions/records.ts';
import { type Child, disclosure, el } from './dom.ts';

export interface Row {
  /** What the filters look at. */
  attempts: Attempt[];
  statuses: string[];
  isChanged: boolean;
  summary(): Child[];
  content(): Child[];
}

const PAGE = 50;

function choice(label: string, all: string, values: string[]): HTMLSelectElement {
  const select = el('select', '', new Option(all, ''));
  for (const value of [...new Set(values)].sort()) select.add(new Option(value, value));
  select.ariaLabel = label;
  select.hidden = values.length === 0;
  return select;
}

const tagsOf = ({ attempts }: Row): string[] => attempts.flatMap(({ tags = [] }) => tags);

function wordsOf({ attempts }: Row): string {
  const words = attempts.flatMap(({ scenario, error, tags = [], steps }) => [
    scenario,
    error,
    ...tags,
    ...steps.flatMap(({ input, output, toolsUsed, rejected = [], checks }) => [
      input,
      output,
      ...toolsUsed.map((call) => writeJson([call.tool, call.input, call.output ?? call.error])),
      ...rejected.map(({ tool, input, reason }) => `${writeJson([tool, input])} ${reason}`),
      ...checks.map(({ reason }) => reason),
    ]),
  ]);
  return words.join('\n').toLowerCase();
}

export function filteredList(
  title: string,
  rows: Row[],
  changes: { label: string; isOn: boolean },
): HTMLElement {
  const search = Object.assign(el('input'), { type: 'search', placeholder: 'Search', ariaLabel: 'Search' });
  const status = choice(
    'Status',
    'Any status',
    rows.flatMap(({ statuses }) => statuses),
  );
  const tag = choice('Tag', 'Any tag', rows.flatMap(tagsOf));
  const changed = Object.assign(el('input'), { type: 'checkbox', checked: changes.isOn });
  const hasChanges = rows.some(({ isChanged }) => isChanged);
  const tally = Object.assign(el('p', 'note'), { role: 'status' });
  const list = el('div', 'rows');
  const more = el('button', '', 'Show more');
  const words: string[] = [];
  let matching = rows;

  function drawPage(): HTMLElement | undefined {
    const from = list.childElementCount;
    const drawn = matching
      .slice(from, from + PAGE)
      .map((row, index) => disclosure(row.summary(), row.content, from + index === 0));
    list.append(...drawn);
    more.hidden = list.childElementCount === matching.length;
    return drawn[0];
  }

  function filter(): void {
    const wanted = search.value.trim().toLowerCase();
    matching = rows.filter((row, index) => {
      if (status.value && !row.statuses.includes(status.value)) return false;
      if ((tag.value && !tagsOf(row).includes(tag.value)) || (changed.checked && !row.isChanged))
        return false;
      if (!wanted) return true;
      words[index] ??= wordsOf(row);
      return words[index].includes(wanted);
    });
    tally.textContent = `${matching.length.toLocaleString('en')} of ${rows.length.toLocaleString('en')}`;
    list.replaceChildren();
    drawPage();
  }

  const filters = el(
    'div',
    'filters',
    search,
    status,
    tag,
    hasChanges && el('label', '', changed, changes.label),
  );
  filters.addEventListener('input', filter);
  more.addEventListener('click', () => drawPage()?.querySelector('summary')?.focus());
  filter();
  return el('section', 'list', el('div', 'line', el('h2', '', title), tally), filters, list, more);
}
