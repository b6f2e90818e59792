import type { EngineRow } from '../../../src/definitions/api/entries.ts';
import { useAll } from '../api/queries.ts';
import { describeBuiltin } from '../engine-room/builtin-dialog.tsx';
import type { Pickable } from '../form/choice-fields.tsx';
import { AnswerBadge, EffectBadges } from '../simulation/answer-badge.tsx';
import { Badge } from '../ui/badge.tsx';
import { t } from '../words/t.ts';

const ORDER = ['tool', 'action', 'builtin'];

/** Every tool, action and built-in tool, the organisation's own first. */
export const useTools = (): EngineRow[] =>
  useAll('/engine-room').toSorted((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));

/** A connector's name stands for all its actions. */
export function useToolChoices(): Pickable[] {
  const connectors = useAll('/connectors').map(({ name }) => ({
    name,
    badges: <Badge>{t('All its actions')}</Badge>,
  }));
  const tools = useTools().map((row) => ({
    name: row.tool,
    description: row.kind === 'builtin' ? describeBuiltin(row.tool) : row.description,
    badges: (
      <>
        <EffectBadges {...row} />
        {row.answeredBy !== 'real' && <AnswerBadge of={row} />}
      </>
    ),
  }));
  return [...connectors, ...tools];
}
