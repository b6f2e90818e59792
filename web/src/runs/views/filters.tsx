/** Narrowing a list of attempts by status, tag, text and change. */
import { type ReactNode, useEffect } from 'react';
import type { AttemptView } from '../../../../src/definitions/api/runs.ts';
import { writeJson } from '../../../../src/definitions/json.ts';
import type { Pages } from '../../api/queries.ts';
import { SearchBox } from '../../ui/search.tsx';
import { number } from '../../words/format.ts';
import { type Phrase, say, t } from '../../words/t.ts';

export interface Filter {
  text?: string;
  status?: string;
  tag?: string;
  onlyChanged?: boolean;
}

const searchable = new WeakMap<AttemptView, string>();

function wordsOf(attempt: AttemptView): string {
  const known = searchable.get(attempt);
  if (known !== undefined) return known;
  const { scenario, error, errorData, tags = [], steps } = attempt;
  const ofSteps = steps.flatMap(({ input, output, toolsUsed, rejected = [], checks }) => [
    input,
    output,
    ...toolsUsed.map((call) =>
      writeJson([call.tool, call.input, call.output, say(call.errorData, call.error)]),
    ),
    ...rejected.map((rejection) => writeJson([rejection.tool, rejection.input])),
    ...[...rejected, ...checks].map(({ reason, reasonData }) => say(reasonData, reason)),
  ]);
  const words = [scenario, say(errorData, error), ...tags, ...ofSteps].join('\n').toLowerCase();
  searchable.set(attempt, words);
  return words;
}

/** The filter's `onlyChanged` is left to the caller, since it is about a scenario and not about one attempt. */
export function fitsFilter(attempt: AttemptView, { text = '', status, tag }: Filter): boolean {
  if (status && attempt.status !== status) return false;
  if (tag && !attempt.tags?.includes(tag)) return false;
  const wanted = text.trim().toLowerCase();
  return wanted === '' || wordsOf(attempt).includes(wanted);
}

/** Asks for one page after another for as long as `isWanted`. */
export function useMorePages({ more, isLoadingMore }: Pages<unknown>, isWanted: boolean): void {
  useEffect(() => {
    if (isWanted && !isLoadingMore) more?.();
  }, [isWanted, isLoadingMore, more]);
}

interface Props {
  filter: Filter;
  onChange(filter: Filter): void;
  statuses: Record<string, Phrase>;
  /** Their tags are offered. */
  attempts: readonly AttemptView[];
  /** The label of the box for `onlyChanged`, or false if nothing changed. */
  changedLabel: string | false;
  /** How many rows fit the filter, and how many there are. Missing while some are not loaded. */
  tally?: [fitting: number, all: number];
}

export function FilterBar({ filter, onChange, statuses, attempts, changedLabel, tally }: Props): ReactNode {
  const tags = [...new Set(attempts.flatMap((each) => each.tags ?? []).concat(filter.tag || []))].sort();
  const statusOptions = Object.entries(statuses).map(([status, phrase]) => [status, t(phrase)]);
  const select = (key: 'status' | 'tag', label: string, options: string[][]): ReactNode => (
    <select
      className="control w-auto max-w-44"
      aria-label={label}
      value={filter[key] ?? ''}
      onChange={({ target }) => onChange({ ...filter, [key]: target.value })}
    >
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
  return (
    <div className="flex flex-wrap items-center gap-2 border-b px-4 py-3">
      <SearchBox value={filter.text ?? ''} onChange={(text) => onChange({ ...filter, text })} />
      {select('status', t('Status'), [['', t('Any status')], ...statusOptions])}
      {tags.length > 0 && select('tag', t('Tag'), [['', t('Any tag')], ...tags.map((tag) => [tag, tag])])}
      {changedLabel && (
        <label className="flex items-center gap-1.5 px-1">
          <input
            type="checkbox"
            checked={filter.onlyChanged ?? false}
            onChange={({ target }) => onChange({ ...filter, onlyChanged: target.checked })}
          />
          {changedLabel}
        </label>
      )}
      <p role="status" className="ml-auto text-muted tabular-nums">
        {tally && t('{{some}} of {{all}}', { some: number(tally[0]), all: number(tally[1]) })}
      </p>
    </div>
  );
}
