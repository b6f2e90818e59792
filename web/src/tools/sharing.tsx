import { Users } from 'lucide-react';
import type { ReactNode } from 'react';
import type { MemberView } from '../../../src/definitions/api/accounts.ts';
import type { SharesView } from '../../../src/definitions/api/entries.ts';
import type { Level } from '../../../src/definitions/entry-meta.ts';
import { api } from '../api/address.ts';
import { change, useAll, useMe, useRead } from '../api/queries.ts';
import { phrased, SelectField } from '../form/choice-fields.tsx';
import { ConfirmedSelect } from '../form/confirmed-select.tsx';
import { Form, Submit } from '../form/form.tsx';
import { IfEditable, useField } from '../form/scope.tsx';
import { useForm } from '../form/use-form.ts';
import { Button, Buttons } from '../ui/button.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { Notice } from '../ui/notice.tsx';
import { list } from '../words/format.ts';
import { LEVELS, PERSONAL_LEVELS, ROLES } from '../words/names.ts';
import { t } from '../words/t.ts';

interface Shared {
  kind: 'tools' | 'connectors';
  name: string;
}

const rankOf = (level: Level): number => Object.keys(LEVELS).indexOf(level);

/** The people whose own level has no effect, because the whole organisation has a higher one. */
const outranked = ({
  organisation,
  people,
}: Pick<SharesView, 'organisation' | 'people'>): [string, Level][] =>
  Object.entries(people).filter(([, level]) => level !== 'none' && rankOf(level) < rankOf(organisation));

/** Whether the user may share it and publish it. */
export function useIsOwner({ kind, name }: Shared): boolean {
  const me = useMe();
  const { owner } = useRead(api(`/${kind}/{name}/shares`, { name }));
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
  const address = api(`/${shared.kind}/{name}/shares`, { name: shared.name });
  const { owner, meta, ...shares } = useRead(address);
  const members = useAll('/members');
  const form = useForm({
    stored: { ...shares, owner: owner ?? undefined },
    etag: meta.etag,
    readOnly: !useIsOwner(shared),
    async save(body, etag = '') {
      const saved = await change('PUT', address, { body, etag });
      if (outranked(saved).length === 0) close();
    },
  });
  const people = form.value.people as SharesView['people'];
  const optionOf = ({ id, name, role }: MemberView) => ({ value: id, label: `${name} (${t(ROLES[role])})` });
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

function Outranked({ members }: { members: MemberView[] }): ReactNode {
  const { form, value } = useField<SharesView>();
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
