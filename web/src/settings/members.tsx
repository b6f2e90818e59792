import { MailPlus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { MemberView } from '../../../src/definitions/api/accounts.ts';
import type { Role } from '../../../src/definitions/roles.ts';
import { type AddressFor, api } from '../api/address.ts';
import { change, useAll, useMay, useMe, useTask } from '../api/queries.ts';
import { phrased, SelectField } from '../form/choice-fields.tsx';
import { ConfirmedSelect } from '../form/confirmed-select.tsx';
import { Form, Submit } from '../form/form.tsx';
import { useField } from '../form/scope.tsx';
import { TextField } from '../form/text-fields.tsx';
import { useForm } from '../form/use-form.ts';
import { Badge } from '../ui/badge.tsx';
import { ConfirmButton, DialogButton } from '../ui/dialog.tsx';
import { Failure, Notice } from '../ui/notice.tsx';
import { Described, TableCard } from '../ui/table.tsx';
import { Copyable } from '../ui/value.tsx';
import { moment } from '../words/format.ts';
import { ROLE_MEANINGS, ROLES } from '../words/names.ts';
import { t } from '../words/t.ts';

export function Members(): ReactNode {
  const [me, isAdmin] = [useMe(), useMay('administer')];
  const setRole = useTask(({ id, role }: Pick<MemberView, 'id' | 'role'>) =>
    change('PUT', api('/members/{id}', { id }), { body: { role } }),
  );
  const roleOf = ({ id, name, role }: MemberView): ReactNode =>
    isAdmin ? (
      <ConfirmedSelect
        bare
        label={t('Role of {{name}}', { name })}
        options={phrased(ROLES)}
        value={role}
        confirm={t('Save')}
        onConfirm={(chosen) => setRole.mutate({ id, role: chosen })}
      />
    ) : (
      t(ROLES[role])
    );
  const removal = ({ id, name }: MemberView): ReactNode =>
    id !== me.id && (
      <ConfirmButton
        small
        label={t('Remove')}
        question={t(
          'Remove {{name}}? Their keys end, and agents that they saved last can use no tool until someone saves them again.',
          { name },
        )}
        work={() => change('DELETE', api('/members/{id}', { id }))}
      />
    );
  return (
    <>
      <Failure of={setRole.error} />
      <TableCard
        title={t('Members')}
        rows={useAll('/members')}
        columns={[
          {
            title: t('Name'),
            cell: ({ name, email, kind }) => (
              <Described name={name} text={email}>
                {kind === 'service' && <Badge>{t('Service account')}</Badge>}
              </Described>
            ),
          },
          { title: t('Role'), cell: roleOf },
          isAdmin && { cell: removal },
        ]}
      />
      {isAdmin && <Invitations />}
    </>
  );
}

function Invitations(): ReactNode {
  return (
    <TableCard
      title={t('Invitations')}
      actions={
        <DialogButton look="primary" icon={MailPlus} label={t('Invite someone')}>
          {() => <Invite />}
        </DialogButton>
      }
      rows={useAll('/invitations')}
      empty={{ title: t('No open invitations') }}
      columns={[
        {
          title: t('Email address'),
          cell: ({ email, expiresAt }) => (
            <Described text={t('Until {{time}}', { time: moment(expiresAt) })}>{email}</Described>
          ),
        },
        { title: t('Role'), cell: ({ role }) => t(ROLES[role]) },
        { cell: ({ id }) => <RevokeButton address={api('/invitations/{id}', { id })} /> },
      ]}
    />
  );
}

export function RevokeButton({ address }: { address: AddressFor<'DELETE'> }): ReactNode {
  const question = t('It will stop working at once.');
  return (
    <ConfirmButton small label={t('Revoke')} question={question} work={() => change('DELETE', address)} />
  );
}

export function RoleField(): ReactNode {
  const { value = 'member' } = useField<Role>('role');
  return <SelectField at="role" label={t('Role')} options={phrased(ROLES)} hint={t(ROLE_MEANINGS[value])} />;
}

function Invite(): ReactNode {
  const [link, setLink] = useState<string>();
  const form = useForm({
    stored: { role: 'builder' },
    save: async (body) => setLink((await change('POST', '/invitations', { body })).link),
  });
  return link ? (
    <>
      <Notice tone="good">{t('Send them this link yourself. It works once, and is shown only now.')}</Notice>
      <Copyable label={t('Link')} text={link} />
    </>
  ) : (
    <Form of={form}>
      <TextField at="email" type="email" label={t('Email address')} />
      <RoleField />
      <Submit label={t('Make the invitation')} />
    </Form>
  );
}
