import { Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { ROLES } from '../account/roles.ts';
import { useMe } from '../api/me.ts';
import { change, useAll, useRead } from '../api/queries.ts';
import { path } from '../api/request.ts';
import type { Level, Member } from '../api/types.ts';
import { phrased, Select, SelectField } from '../form/choice-fields.tsx';
import { Form, Submit } from '../form/form.tsx';
import { IfEditable } from '../form/scope.tsx';
import { useForm } from '../form/use-form.ts';
import { DialogButton } from '../ui/dialog.tsx';
import { Notice } from '../ui/notice.tsx';
import { type Phrase, t } from '../words/t.ts';

interface Shared {
  kind: 'tools' | 'connectors';
  name: string;
}

export interface Shares {
  organisation: Level;
  people: Record<string, Level>;
  owner: string | null;
  meta: { etag: string };
}

const LEVELS: Record<Level, Phrase> = {
  none: 'No access',
  use: 'Use, without seeing its content',
  read: 'Read',
  edit: 'Edit',
};

const PERSONAL_LEVELS: Record<Level, Phrase> = { ...LEVELS, none: 'Only what everyone has' };

/** Whether the user may share it and publish it. */
export function useIsOwner({ kind, name }: Shared): boolean {
  const me = useMe();
  const { owner } = useRead<Shares>(path`/${kind}/${name}/shares`);
  return me.role === 'admin' || (me.role === 'builder' && owner === me.id);
}

export function SharingButton(shared: Shared): ReactNode {
  return (
    <DialogButton icon={Users} label={t('Sharing')}>
      {(close) => <SharingForm {...shared} close={close} />}
    </DialogButton>
  );
}

function SharingForm({ close, ...shared }: Shared & { close(): void }): ReactNode {
  const address = path`/${shared.kind}/${shared.name}/shares`;
  const { owner, meta, ...shares } = useRead<Shares>(address);
  const members = useAll<Member>('/members');
  const form = useForm({
    stored: { ...shares, owner: owner ?? undefined },
    etag: meta.etag,
    readOnly: !useIsOwner(shared),
    save: (body, etag = '') => change('PUT', address, { body, headers: { 'if-match': etag } }).then(close),
  });
  const people = form.value.people as Shares['people'];
  const optionOf = ({ id, name, role }: Member) => ({ value: id, label: `${name} (${t(ROLES[role])})` });
  const others = members.filter(({ id, role }) => !people[id] && id !== form.value.owner && role !== 'admin');
  return (
    <Form of={form}>
      <SelectField
        at="owner"
        label={t('Owner')}
        blank={owner ? undefined : t('Nobody')}
        options={members.map(optionOf)}
      />
      <SelectField at="organisation" label={t('Everyone in the organisation')} options={phrased(LEVELS)} />
      {members
        .filter(({ id }) => people[id])
        .map((member) => (
          <SelectField
            key={member.id}
            at={['people', member.id]}
            label={optionOf(member).label}
            options={phrased(PERSONAL_LEVELS)}
          />
        ))}
      <IfEditable>
        {others.length > 0 && (
          <Select
            label={t('Share with a person')}
            options={others.map(optionOf)}
            value={undefined}
            onChange={(id) => form.set(['people', id], 'read')}
          />
        )}
      </IfEditable>
      <p className="text-muted text-xs">
        {t('Nobody has less than everyone in the organisation.')}{' '}
        {t('A role caps a share: a viewer at most reads, and a member at most uses. Admins can always edit.')}
      </p>
      {form.readOnly ? (
        <Notice>{t('Only its owner or an admin can change this.')}</Notice>
      ) : (
        <Submit label={t('Save')} />
      )}
    </Form>
  );
}
