import { Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { ROLES } from '../account/roles.ts';
import { useMe } from '../api/me.ts';
import { change, useAll, useRead } from '../api/queries.ts';
import { path } from '../api/request.ts';
import type { Level, Member } from '../api/types.ts';
import { phrased, SelectField } from '../form/choice-fields.tsx';
import { ConfirmedSelect } from '../form/confirmed-select.tsx';
import { Form, Submit } from '../form/form.tsx';
import { IfEditable, useField } from '../form/scope.tsx';
import { useForm } from '../form/use-form.ts';
import { Button, Buttons } from '../ui/button.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { Notice } from '../ui/notice.tsx';
import { list } from '../words/format.ts';
import { t } from '../words/t.ts';
import { LEVELS, PERSONAL_LEVELS } from './levels.ts';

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

const rankOf = (level: Level): number => Object.keys(LEVELS).indexOf(level);

/** The people whose own level means nothing, since everyone in the organisation has more. */
const outranked = ({ organisation, people }: Pick<Shares, 'organisation' | 'people'>): [string, Level][] =>
  Object.entries(people).filter(([, level]) => level !== 'none' && rankOf(level) < rankOf(organisation));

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
    async save(body, etag = '') {
      const saved = await change<Shares>('PUT', address, { body, headers: { 'if-match': etag } });
      if (outranked(saved).length === 0) close();
    },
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
          <ConfirmedSelect
            trustsPointer
            label={t('Share with a person')}
            options={others.map(optionOf)}
            value={undefined}
            confirm={t('Add')}
            onConfirm={(id) => form.set(['people', id], 'read')}
          />
        )}
      </IfEditable>
      <Outranked members={members} />
      <p className="text-muted text-xs">
        {t('Nobody has less than everyone in the organisation.')}{' '}
        {t('A role caps a share: a viewer at most reads, and a member at most uses. Admins can always edit.')}
      </p>
      {form.readOnly ? (
        <Notice>{t('Only its owner or an admin can change this.')}</Notice>
      ) : (
        <Submit label={t('Save')}>
          {form.warnings && (
            <span role="status" className="text-muted">
              {t('Saved')}
            </span>
          )}
        </Submit>
      )}
    </Form>
  );
}

function Outranked({ members }: { members: Member[] }): ReactNode {
  const { form, value } = useField<Shares>();
  const people = value ? outranked(value) : [];
  const [lowest] = people.map(([, level]) => level).toSorted((a, b) => rankOf(a) - rankOf(b));
  if (!value || !lowest) return null;
  const names = members.filter(({ id }) => people.some(([person]) => person === id)).map(({ name }) => name);
  return (
    <Notice tone="unsure">
      <p>
        {t('Everyone in the organisation still has the level "{{level}}", and that includes {{names}}.', {
          level: t(LEVELS[value.organisation]),
          names: list(names),
        })}
      </p>
      <IfEditable>
        <Buttons>
          <Button
            busy={form.isSaving}
            onClick={() => {
              form.set(['organisation'], lowest);
              form.submit();
            }}
          >
            {t("Lower the organisation's level and save")}
          </Button>
        </Buttons>
      </IfEditable>
    </Notice>
  );
}
