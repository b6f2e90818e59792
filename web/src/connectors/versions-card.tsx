import { dequal } from 'dequal/lite';
import { RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { OfferView, VersionChanges } from '../../../src/definitions/api/connectors.ts';
import type { EntryView } from '../../../src/definitions/api/entries.ts';
import { api } from '../api/address.ts';
import { refresh, useRead, useTask } from '../api/queries.ts';
import { request } from '../api/request.ts';
import { carryEditsOver, type FormState } from '../form/use-form.ts';
import { Badge, type Tone } from '../ui/badge.tsx';
import { Button, Buttons } from '../ui/button.tsx';
import { Card, Panel } from '../ui/card.tsx';
import { Failure, Notice, Warnings } from '../ui/notice.tsx';
import { list, moment } from '../words/format.ts';
import { type Phrase, say, t } from '../words/t.ts';

function ChangeList({ of: changes }: { of: VersionChanges }): ReactNode {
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

/** The settings that say where a new version is looked for. The server uses the saved ones, not those in the form. */
const SOURCE = ['spec', 'url', 'baseUrl', 'auth', 'headers'];

export function VersionsCard({ connector, form }: { connector: EntryView; form: FormState }): ReactNode {
  const { name, meta } = connector;
  const versions = api('/connectors/{name}/versions', { name });
  const { items, offered } = useRead(versions);
  const isSourceChanged = SOURCE.some((key) => !dequal(form.value[key], form.stored[key]));
  const look = useTask(async (_etag: string | undefined) =>
    isSourceChanged ? undefined : request('POST', api('/connectors/{name}/offers', { name })),
  );
  const accept = useTask(async ({ offer, removed }: OfferView) => {
    const saved = await request('POST', versions, { body: { offer } });
    const gone = removed.map((action) => ['actions', action]);
    carryEditsOver(api('/connectors/{name}', { name }), saved.meta.etag, gone);
    await refresh();
    look.reset();
  });
  // A search's result is shown only until the connector is saved again.
  const isCurrent = look.variables === meta.etag;
  const found = isCurrent && !isSourceChanged ? look.data : undefined;
  return (
    <Card
      title={t('Versions')}
      text={t('A new list of actions applies only once someone accepts it.')}
      actions={
        meta.access === 'edit' && (
          <Button
            icon={RefreshCw}
            busy={look.isPending}
            onClick={() => look.mutate(meta.etag, { onSettled: accept.reset })}
          >
            {t('Look for a new version')}
          </Button>
        )
      }
    >
      <Failure of={isCurrent && !isSourceChanged ? (look.error ?? accept.error) : undefined} />
      {offered && !found && (
        <Notice tone="accent">{t('The publisher offers version {{number}}.', { number: offered })}</Notice>
      )}
      {isCurrent && isSourceChanged && (
        <Notice tone="unsure">
          {t('The connection has unsaved changes. Save them, and then look for a new version.')}
        </Notice>
      )}
      {found?.offer === null && !found.withdrawn && <Notice tone="good">{t('There is nothing new.')}</Notice>}
      {found?.offer === null && <Warnings of={found.warningsData} />}
      {found?.offer && (
        <Panel title={t('Version {{number}} is on offer', { number: found.version })}>
          <ChangeList of={found} />
          <Warnings of={found.warningsData} />
          {found.clearedSecrets.length > 0 && (
            <Notice tone="unsure">
              {t('Accepting it removes these secrets: {{names}}', { names: list(found.clearedSecrets) })}
            </Notice>
          )}
          <Buttons>
            <Button look="primary" busy={accept.isPending} onClick={() => accept.mutate(found)}>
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
              {say(version.acceptedByData, version.acceptedBy)}, {moment(version.acceptedAt)}
            </span>
          </p>
          {version !== items.at(-1) && <ChangeList of={version} />}
        </div>
      ))}
    </Card>
  );
}
