import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import { change, useRead, useTask } from '../api/queries.ts';
import { path, request } from '../api/request.ts';
import type { Entry } from '../api/types.ts';
import { Badge, type Tone } from '../ui/badge.tsx';
import { Button, Buttons } from '../ui/button.tsx';
import { Card, Panel } from '../ui/card.tsx';
import { Failure, Notice, Warnings } from '../ui/notice.tsx';
import { list, moment } from '../words/format.ts';
import { type Phrase, t } from '../words/t.ts';

interface Changes {
  version: number;
  added: string[];
  removed: string[];
  changed: string[];
  madeReal: string[];
  newServers: string[];
  simulations: { action: string | null }[];
}

interface Offer extends Changes {
  offer: string | null;
  clearedSecrets: string[];
  warnings: string[];
}

interface Versions {
  items: (Changes & { acceptedBy: string; acceptedAt: string })[];
  offered: number | null;
}

function ChangeList({ of: changes }: { of: Changes }): ReactNode {
  const rows: [Phrase, Tone, string[]][] = [
    ['Would really run in a test', 'bad', changes.madeReal],
    ['Calls go to a new server', 'unsure', changes.newServers],
    ['Added', 'good', changes.added],
    ['Removed', 'plain', changes.removed],
    ['Changed', 'plain', changes.changed],
    [
      'Another simulated version',
      'accent',
      changes.simulations.map(({ action }) => action ?? t("The connector's default")),
    ],
  ];
  return rows
    .filter(([, , names]) => names.length > 0)
    .map(([label, tone, names]) => (
      <p key={label}>
        <Badge tone={tone}>{t(label)}</Badge> {names.join(', ')}
      </p>
    ));
}

export function VersionsCard({ connector: { name, meta } }: { connector: Entry }): ReactNode {
  const address = path`/connectors/${name}`;
  const { items, offered } = useRead<Versions>(`${address}/versions`);
  const look = useTask(() => request<Offer>('POST', `${address}/offers`));
  const accept = useTask((offer: string) =>
    change('POST', `${address}/versions`, { body: { offer } }).then(look.reset),
  );
  const { data: found } = look;
  return (
    <Card
      title={t('Versions')}
      text={t('A new list of actions applies only once someone accepts it.')}
      actions={
        meta.access === 'edit' && (
          <Button
            icon={RefreshCw}
            busy={look.isPending}
            onClick={() => look.mutate(undefined, { onSettled: accept.reset })}
          >
            {t('Look for a new version')}
          </Button>
        )
      }
    >
      <Failure of={look.error ?? accept.error} />
      {offered && !found && (
        <Notice tone="accent">{t('The publisher offers version {{number}}.', { number: offered })}</Notice>
      )}
      {found?.offer === null && <Notice tone="good">{t('There is nothing new.')}</Notice>}
      {found?.offer && (
        <Panel title={t('Version {{number}} is on offer', { number: found.version })}>
          <ChangeList of={found} />
          <Warnings of={found.warnings} />
          {found.clearedSecrets.length > 0 && (
            <Notice tone="unsure">
              {t('Accepting it removes these secrets: {{names}}', { names: list(found.clearedSecrets) })}
            </Notice>
          )}
          <Buttons>
            <Button look="primary" busy={accept.isPending} onClick={() => accept.mutate(found.offer ?? '')}>
              {t('Accept this version')}
            </Button>
            <Button onClick={look.reset}>{t('Cancel')}</Button>
          </Buttons>
        </Panel>
      )}
      {items.map((version) => (
        <div key={version.version} className="space-y-1">
          <p className="flex flex-wrap items-center gap-2">
            <span className="font-medium">{t('Version {{number}}', { number: version.version })}</span>
            {version.version === meta.version && <Badge tone="good">{t('In use')}</Badge>}
            <span className="text-muted">
              {version.acceptedBy}, {moment(version.acceptedAt)}
            </span>
          </p>
          {version !== items.at(-1) && <ChangeList of={version} />}
        </div>
      ))}
    </Card>
  );
}
