/** What the editors of models, tools, connectors, agents, evaluations and employees have in common. */

import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router';
import type { EntryView } from '../../../src/definitions/api/entries.ts';
import { mapValues } from '../../../src/definitions/json.ts';
import type { ReasonOrText } from '../../../src/definitions/reason.ts';
import { type Address, type AnswerAt, api } from '../api/address.ts';
import { Problem, refusal } from '../api/problem.ts';
import { change, refresh, useMay, useOptional } from '../api/queries.ts';
import { request } from '../api/request.ts';
import { Badge } from '../ui/badge.tsx';
import { ConfirmButton } from '../ui/dialog.tsx';
import { Warnings } from '../ui/notice.tsx';
import { Page, type PageProps } from '../ui/page.tsx';
import { moment } from '../words/format.ts';
import { say, t } from '../words/t.ts';
import type { Draft } from './draft.ts';
import { withSecretHeaders } from './headers-field.tsx';
import { StoredSecrets, TextField } from './text-fields.tsx';
import { discardEdits, type FormState, formAt, isConflict, textAt, useForm } from './use-form.ts';

export type Kind = 'models' | 'tools' | 'connectors' | 'agents' | 'evaluations' | 'employees';

type EntryAddress<Of extends Kind = Kind> = Address<`/${Of}/{name}`>;

const entryAddress = (kind: Kind, name: string): EntryAddress => api(`/${kind}/{name}`, { name });

/** The entry that the screen's address names. Null on a screen that makes a new one. */
export function useEntry<Of extends Kind>(kind: Of): AnswerAt<'GET', EntryAddress<Of>> | null {
  // The router's own parameter would read a "%2F" that is part of the name as a slash.
  const [, section, escapedName] = useLocation().pathname.split('/');
  return useOptional(section === kind ? (`/${kind}/${escapedName}` as EntryAddress<Of>) : undefined);
}

export interface Editor {
  kind: Kind;
  entry: EntryView | null;
  form: FormState;
}

interface EditorOptions {
  /** What a new one starts with. */
  blank?: Draft;
  /** The part of its settings that this form edits. */
  edited?(settings: Draft): Draft;
  /** Turns the form's value into the request's body. It may throw a `refusal`. */
  sent?(value: Draft): Draft;
}

/** A save of a subscription keeps whatever it leaves out, so what has been cleared is sent as null. */
const withCleared = (body: Draft, stored: Draft): Draft => ({ ...mapValues(stored, () => null), ...body });

/** The server reports a conflict both for an entry that has changed and for one that is gone. This tells them apart. */
async function explainDeletion(problem: Problem, address: EntryAddress): Promise<never> {
  const isGone = (next: Problem): boolean => next.status === 404;
  if (isConflict(problem) && (await request('GET', address).then(() => false, isGone)))
    throw new Problem(404, t('This has been deleted, so your changes cannot be saved.'));
  throw problem;
}

export function useEditor(
  kind: Kind,
  entry: EntryView | null,
  { blank = {}, edited, sent }: EditorOptions = {},
): Editor {
  const navigate = useNavigate();
  const { state } = useLocation();
  const mayBuild = useMay('build');
  const { name, meta, ...settings } = entry ?? {};
  const shown = withSecretHeaders(settings, meta?.secrets);
  const stored = entry ? (edited?.(shown) ?? shown) : blank;

  async function save(value: Draft, etag = ''): Promise<ReasonOrText[] | undefined> {
    const { name: _typed, ...given } = sent?.(value) ?? value;
    const body = meta?.subscription === undefined ? given : withCleared(given, stored);
    const savedAs = name ?? textAt(value, 'name').trim();
    if (/^\.*$/.test(savedAs)) throw refusal({ path: ['name'], message: t('Give it a name.') });
    const address = entryAddress(kind, savedAs);
    const saving = change('PUT', address, { body, etag: entry ? etag : null });
    const saved = await saving.catch((problem: Problem) => explainDeletion(problem, address));
    const warnings = saved.meta.warningsData;
    if (!entry) navigate(address, { replace: true, state: { warnings } });
    return warnings;
  }

  const form = useForm({
    id: formAt(name === undefined ? `new ${kind} ${blank.type}` : entryAddress(kind, name)),
    stored,
    etag: meta?.etag,
    readOnly: !mayBuild || (meta !== undefined && meta.access !== 'edit'),
    warnings: state?.warnings,
    save,
  });
  return { kind, entry, form };
}

export function NameField({ of: { entry }, hint }: { of: Editor; hint?: string }): ReactNode {
  return !entry && <TextField at="name" label={t('Name')} hint={hint} />;
}

function deletionQuestion(kind: Kind, name: string): string {
  const question = t('Delete "{{name}}"? This cannot be undone.', { name });
  if (kind !== 'tools' && kind !== 'connectors') return question;
  return `${question} ${t('Agents that use it will be without it, and calls that it answers for will fail.')}`;
}

interface Props extends Omit<PageProps, 'title'> {
  of: Editor;
  newTitle: string;
  back: { to: string; label: string };
}

export function EntryPage({
  of: { kind, entry, form },
  newTitle,
  actions,
  badges,
  children,
  ...page
}: Props): ReactNode {
  const navigate = useNavigate();
  const { savedBy, savedByData, savedAt, secrets = [] } = entry?.meta ?? {};

  async function remove(name: string): Promise<void> {
    await request('DELETE', entryAddress(kind, name));
    discardEdits(entryAddress(kind, name));
    await refresh();
    navigate(page.back.to);
  }

  return (
    <StoredSecrets value={secrets}>
      <Page
        title={entry?.name ?? newTitle}
        text={
          savedAt &&
          t('Saved by {{name}}, {{time}}', { name: say(savedByData, savedBy), time: moment(savedAt) })
        }
        badges={
          <>
            {badges}
            {form.readOnly && <Badge>{t('You cannot change this')}</Badge>}
          </>
        }
        actions={
          <>
            {actions}
            {entry && !form.readOnly && (
              <ConfirmButton
                icon={Trash2}
                label={t('Delete')}
                question={deletionQuestion(kind, entry.name)}
                work={() => remove(entry.name)}
              />
            )}
          </>
        }
        {...page}
      >
        <Warnings of={entry?.meta.warningsData} />
        {children}
      </Page>
    </StoredSecrets>
  );
}
