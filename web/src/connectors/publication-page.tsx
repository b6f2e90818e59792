import type { ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import type { PublicationView } from '../../../src/definitions/api/connectors.ts';
import { api, path } from '../api/address.ts';
import { change, useMay, useRead } from '../api/queries.ts';
import { AuthFields } from '../form/auth-fields.tsx';
import { Form, Submit } from '../form/form.tsx';
import { HeadersField } from '../form/headers-field.tsx';
import { TextField } from '../form/text-fields.tsx';
import { useForm } from '../form/use-form.ts';
import { AnswerBadge, ClaimBadge } from '../simulation/answer-badge.tsx';
import { Badge } from '../ui/badge.tsx';
import { Card } from '../ui/card.tsx';
import { Notice } from '../ui/notice.tsx';
import { Page } from '../ui/page.tsx';
import { Described, TableCard } from '../ui/table.tsx';
import { list } from '../words/format.ts';
import { t } from '../words/t.ts';

export default function PublicationPage(): ReactNode {
  const publication = useRead(api('/catalogue/{id}', { id: useParams().id ?? '' }));
  const { name, publisher, version, description, actions } = publication;
  const mayBuild = useMay('build');
  return (
    <Page
      title={name}
      text={t('Version {{number}}, published by {{name}}', { number: version, name: publisher })}
      back={{ to: '/catalogue', label: t('Catalogue') }}
    >
      {description && <p className="whitespace-pre-wrap">{description}</p>}
      <TableCard
        title={t('Actions')}
        rows={actions}
        empty={{ title: t('No actions') }}
        columns={[
          {
            title: t('Action'),
            cell: (action) => (
              <Described name={action.name} text={action.description}>
                {action.claimsReadOnly && <ClaimBadge />}
              </Described>
            ),
          },
          {
            title: t('In a test'),
            cell: ({ simulated, readOnly, cannotAnswer }) =>
              cannotAnswer ? (
                <Described text={t('Its simulated version needs something that only the publisher has.')}>
                  <Badge tone="bad">{t('Its calls fail')}</Badge>
                </Described>
              ) : (
                <AnswerBadge
                  of={{ answeredBy: simulated ? 'simulation' : 'real', mayWrite: !readOnly, reason: '' }}
                />
              ),
          },
        ]}
      />
      {mayBuild && <Subscribe publication={publication} />}
    </Page>
  );
}

function Subscribe({ publication }: { publication: PublicationView }): ReactNode {
  const { id, name, version, credentials, servers } = publication;
  const navigate = useNavigate();
  const headers = Object.fromEntries(credentials.headers.map((header) => [header, '']));
  const form = useForm({
    stored: { name, version, auth: credentials.auth, headers },
    async save({ auth, headers: typed, ...rest }) {
      const filled = Object.entries(typed ?? {}).filter(([, value]) => value);
      const body = { ...rest, auth: auth ?? undefined, headers: Object.fromEntries(filled) };
      const made = await change('POST', api('/catalogue/{id}/subscriptions', { id }), { body });
      navigate(path`/connectors/${made.name}`);
    },
  });
  return (
    <Card
      title={t('Subscribe')}
      text={t("You bring your own credentials. The simulated versions stay the publisher's.")}
    >
      <Form of={form}>
        <Notice tone="unsure">
          {t('Your calls and credentials will go to {{names}}', { names: list(servers) })}
        </Notice>
        <TextField at="name" label={t('Name')} />
        <AuthFields />
        <HeadersField />
        <Submit label={t('Subscribe')} />
      </Form>
    </Card>
  );
}
