/** Calls a real tool, with a field for each of its arguments. */
import { FlaskConical, Zap } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { refusal } from '../api/problem.ts';
import { path, request } from '../api/request.ts';
import type { Call, Json, ToolFace } from '../api/types.ts';
import { CheckField, named, SelectField } from '../form/choice-fields.tsx';
import { type Draft, valueAt } from '../form/draft.ts';
import { OwnFaults } from '../form/field.tsx';
import { Form, Submit } from '../form/form.tsx';
import { JsonField, NumberField } from '../form/parsed-fields.tsx';
import { TextField } from '../form/text-fields.tsx';
import { useForm } from '../form/use-form.ts';
import { Button } from '../ui/button.tsx';
import { Notice } from '../ui/notice.tsx';
import { Value } from '../ui/value.tsx';
import { fromServer, t } from '../words/t.ts';
import { type Argument, argumentsOf } from './schema.ts';

function ArgumentInput({
  of: { name, type, description, required, enum: choices },
}: {
  of: Argument;
}): ReactNode {
  const hint = [description, !required && t('Optional.')].filter(Boolean).join(' ');
  const field = { at: ['input', name], label: name, hint };
  if (choices?.every((choice) => typeof choice === 'string'))
    return <SelectField {...field} blank="" options={named(choices)} />;
  if (type === 'string') return <TextField {...field} />;
  if (type === 'number' || type === 'integer') return <NumberField {...field} />;
  return type === 'boolean' ? (
    <CheckField {...field} />
  ) : (
    <JsonField {...field} rows={2} placeholder="JSON" />
  );
}

/** `onKeep` is given a result that is to become the fixed response. */
export function CallForm({
  tool,
  onKeep,
}: {
  tool: ToolFace;
  onKeep?: ((output: Json) => void) | undefined;
}): ReactNode {
  const [call, setCall] = useState<Call>();
  const all = argumentsOf(tool.input);
  const unticked = all
    .filter(({ type, required }) => type === 'boolean' && required)
    .map(({ name }) => [name, false]);

  async function save(body: Draft): Promise<void> {
    setCall(undefined);
    const missing = all.filter(
      ({ name, required }) => required && valueAt(body, ['input', name]) === undefined,
    );
    if (missing.length > 0)
      throw refusal(
        ...missing.map(({ name }) => ({ path: ['input', name], message: t('This is required.') })),
      );
    setCall(await request<Call>('POST', path`/tools/${tool.name}/call`, { body }));
  }

  const form = useForm({
    stored: { input: tool.input ? Object.fromEntries(unticked) : '' },
    keepsValue: true,
    save,
  });
  const takesAnything = tool.input && all.length === 0 && tool.input.properties === undefined;
  return (
    <Form of={form}>
      {!tool.input && <TextField at="input" keepsEmpty rows={3} label={t('Input')} />}
      {takesAnything && <JsonField at="input" label={t('Input')} />}
      {all.map((each) => (
        <ArgumentInput key={each.name} of={each} />
      ))}
      {all.length > 0 && <OwnFaults at="input" />}
      <Submit look="live" icon={Zap} label={t('Call the real tool')} />
      <div role="status" className="space-y-2 empty:hidden">
        {call?.ok === false && <Notice tone="bad">{fromServer(call.error ?? '')}</Notice>}
        {call?.ok && (
          <>
            <p className="font-medium">{t('Result')}</p>
            <Value of={call.output ?? null} />
            {onKeep && (
              <Button icon={FlaskConical} onClick={() => onKeep(call.output ?? null)}>
                {t('Use as the fixed response')}
              </Button>
            )}
          </>
        )}
      </div>
    </Form>
  );
}
