import { Ban, Eye, EyeOff, FlaskConical, Forward, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import type { EngineRow } from '../../../src/definitions/api/entries.ts';
import { Badge } from '../ui/badge.tsx';
import { Described } from '../ui/table.tsx';
import { say, t } from '../words/t.ts';

type Answer = Pick<
  EngineRow,
  'answeredBy' | 'mayWrite' | 'target' | 'reason' | 'reasonData' | 'claimsReadOnly'
>;

export function AnswerBadge({ of: { answeredBy, mayWrite, target } }: { of: Answer }): ReactNode {
  switch (answeredBy) {
    case 'simulation':
      return (
        <Badge tone="accent" icon={FlaskConical}>
          {t('Simulated')}
        </Badge>
      );
    case 'tool':
      return (
        <Badge tone={mayWrite ? 'unsure' : 'accent'} icon={Forward}>
          {t('Another tool: {{name}}', { name: target })}
        </Badge>
      );
    case 'nobody':
      return <Badge icon={Ban}>{t('Not offered')}</Badge>;
    case 'hidden':
      return <Badge icon={EyeOff}>{t('Hidden from you')}</Badge>;
    case 'real':
      if (mayWrite)
        return (
          <Badge tone="bad" icon={Zap}>
            {t('Really runs, and may write')}
          </Badge>
        );
      return (
        <Badge tone="unsure" icon={Eye}>
          {mayWrite === false ? t('Really runs, read-only') : t('Really runs')}
        </Badge>
      );
  }
}

/** What answers for a tool in a rehearsal, and why. */
export function AnswerCell({ of: answer }: { of: Answer }): ReactNode {
  const { answeredBy, mayWrite, claimsReadOnly } = answer;
  const badgeSaysAll = answeredBy === 'real' && mayWrite !== undefined && !(mayWrite && claimsReadOnly);
  const reason = badgeSaysAll ? '' : say(answer.reasonData, answer.reason);
  return (
    <Described text={reason.charAt(0).toUpperCase() + reason.slice(1)}>
      <AnswerBadge of={answer} />
    </Described>
  );
}

export function ClaimBadge(): ReactNode {
  return <Badge>{t('Its source says that it only reads')}</Badge>;
}

/** What a tool does when it really runs. */
export function EffectBadges({
  readOnly,
  claimsReadOnly,
  approval,
}: Pick<EngineRow, 'readOnly' | 'claimsReadOnly' | 'approval'>): ReactNode {
  return (
    <>
      {readOnly === false && <Badge tone="live">{claimsReadOnly ? t('May write') : t('Writes')}</Badge>}
      {approval && <Badge>{t('Needs approval')}</Badge>}
    </>
  );
}
