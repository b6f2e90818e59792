import { Check } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { describePath } from '../../../src/definitions/errors.ts';
import { Button, Buttons, type Looks } from '../ui/button.tsx';
import { Notice, Warnings } from '../ui/notice.tsx';
import { list } from '../words/format.ts';
import { t } from '../words/t.ts';
import { FormContext, useField } from './scope.tsx';
import { type FormState, isConflict } from './use-form.ts';

const MOST_LISTED = 5;

interface Props {
  of: FormState;
  /** It may call real tools, so only its button sends it, and not Enter in a field. */
  actsForReal?: boolean;
  children: ReactNode;
}

export function Form({ of: form, actsForReal, children }: Props): ReactNode {
  // A second press may come before the screen shows that the first is at work.
  const isSending = useRef(false);
  const ref = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (!form.problem) return;
    for (const fault of ref.current?.querySelectorAll('details [data-fault]') ?? [])
      fault.closest('details')?.setAttribute('open', '');
    ref.current?.querySelector<HTMLElement>('[aria-invalid=true]')?.focus();
  }, [form.problem]);
  return (
    <form
      ref={ref}
      noValidate
      onKeyDown={(event) => {
        const isInField = event.target instanceof Element && event.target.matches('input, select');
        if (event.key === 'Enter' && isInField && (actsForReal || event.repeat)) event.preventDefault();
      }}
      onSubmit={async (event) => {
        event.preventDefault();
        // A dialog's form is inside the page's, as far as React knows.
        event.stopPropagation();
        if (isSending.current || form.isSaving || form.readOnly) return;
        isSending.current = true;
        await form.submit().finally(() => {
          isSending.current = false;
        });
      }}
    >
      <div className="space-y-5">
        <FormContext value={{ form, path: [] }}>{children}</FormContext>
      </div>
    </form>
  );
}

function Conflict({ form }: { form: FormState }): ReactNode {
  return (
    <Notice tone="bad">
      <p>
        {t(
          'Someone else saved this while you were editing. Your changes are still here, and are not saved yet.',
        )}
      </p>
      <Buttons>
        <Button onClick={form.merge}>{t('Combine their changes with mine')}</Button>
        <Button onClick={form.discard}>{t('Discard mine')}</Button>
      </Buttons>
    </Notice>
  );
}

/** Why it was not saved. It lists the faults that no field on the screen shows. */
function Refused({ form: { problem, faults } }: { form: FormState }): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  const [shown, setShown] = useState('');
  useEffect(() => {
    const beside = ref.current?.closest('form')?.querySelectorAll<HTMLElement>('[data-fault]') ?? [];
    setShown([...beside].map(({ dataset }) => `\n${dataset.fault}\n`).join(''));
  });
  const others = faults.filter(({ path }) => !shown.includes(`\n${describePath(path)}\n`));
  if (problem?.faults.length && faults.length === 0) return null;
  return (
    <div ref={ref}>
      <Notice tone="bad">
        {faults.length === 0 && <p>{problem?.message}</p>}
        {others.length < faults.length && <p>{t('Correct what is marked, and try again.')}</p>}
        {others.slice(0, MOST_LISTED).map(({ path, message }) => (
          <p key={describePath(path) + message}>
            {path.length > 1 && <code className="mr-1.5 text-xs">{describePath(path)}</code>}
            {message}
          </p>
        ))}
      </Notice>
    </div>
  );
}

function SaveResult({ form }: { form: FormState }): ReactNode {
  if (isConflict(form.problem)) return <Conflict form={form} />;
  if (form.problem) return <Refused form={form} />;
  if (!form.clashes) return <Warnings of={form.warnings} />;
  return (
    <Notice tone="unsure">
      <p>{t('The changes are combined. Look them over, and save.')}</p>
      {form.clashes.length > 0 && (
        <p>
          {t('You both changed {{names}}. Yours stands there.', {
            names: list(form.clashes.map(describePath)),
          })}
        </p>
      )}
    </Notice>
  );
}

/** The submit button of a form, under the result of its last submission. */
export function Submit({
  label,
  children,
  ...looks
}: Looks & { label: string; children?: ReactNode }): ReactNode {
  const { form } = useField();
  return (
    <div className="space-y-3">
      <SaveResult form={form} />
      <Buttons>
        <Button type="submit" look="primary" busy={form.isSaving} {...looks}>
          {label}
        </Button>
        {children}
      </Buttons>
    </div>
  );
}

/** The Save button of a form that edits something stored. It sticks to the screen while there are changes. */
export function SaveBar({ label = t('Save') }: { label?: string }): ReactNode {
  const { form } = useField();
  if (form.readOnly) return null;
  const inSight = form.isChanged || form.problem || form.warnings;
  return (
    <div
      className={
        inSight
          ? 'sticky bottom-3 z-10 rounded-xl border bg-surface p-3 shadow-lg'
          : 'border border-transparent py-3'
      }
    >
      <Submit label={label}>
        {form.isChanged && (
          <Button look="quiet" onClick={form.discard}>
            {t('Discard changes')}
          </Button>
        )}
        <span role="status" className="ml-auto flex items-center gap-1 text-muted">
          {form.isChanged && t('Unsaved changes')}
          {!form.isChanged && form.warnings && (
            <>
              <Check className="text-good" />
              {t('Saved')}
            </>
          )}
        </span>
      </Submit>
    </div>
  );
}
