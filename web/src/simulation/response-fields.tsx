/** The response of a fixed simulated version, or of one rule. */
import type { ReactNode } from 'react';
import { asText, isObject, type Json, parseJson } from '../../../src/definitions/json.ts';
import { limits } from '../../../src/definitions/limits.ts';
import { phrased, Radios } from '../form/choice-fields.tsx';
import { type Draft, Unreadable } from '../form/draft.ts';
import { JsonField } from '../form/parsed-fields.tsx';
import { useField } from '../form/scope.tsx';
import { syntaxFault } from '../form/syntax-fault.ts';
import { TextField } from '../form/text-fields.tsx';
import { size } from '../words/format.ts';
import { t } from '../words/t.ts';

type Form = 'text' | 'json' | 'error';

const isStructured = (value: Json | undefined): boolean => isObject(value) || Array.isArray(value);

/** What a real call gave, as a simulated version. */
export const fixedResponse = (output: Json): Draft =>
  isStructured(output) ? { type: 'fixed', json: output } : { type: 'fixed', text: asText(output) };

const textOf = (response: unknown): string =>
  response instanceof Unreadable ? response.text : asText((response ?? '') as Json);

function asJson(text: string): unknown {
  if (text.trim() === '') return {};
  return parseJson(text) ?? new Unreadable(text, syntaxFault(text));
}

export function ResponseFields({ mayFail }: { mayFail?: boolean }): ReactNode {
  const { value = {}, set } = useField<Draft>();
  const { text, json, error, ...rest } = value;
  // An emptied JSON editor leaves no key at all.
  const form: Form = text !== undefined ? 'text' : error !== undefined ? 'error' : 'json';
  const written = textOf(value[form]);
  const bytes = new Blob([written]).size;
  const isTooLarge = bytes > limits.fixedResponseBytes;
  const forms = phrased<Form>({ text: 'Text', json: 'JSON', error: 'An error' });
  return (
    <div className="space-y-2">
      <Radios
        bare
        label={t('Kind of response')}
        options={mayFail ? forms : forms.slice(0, 2)}
        value={form}
        onChange={(chosen) =>
          set({ ...rest, [chosen]: chosen === 'json' ? asJson(written) : written.replace(/^\{\}$/, '') })
        }
      />
      {form === 'json' ? (
        <JsonField at="json" bare rows={3} label={t('Response')} />
      ) : (
        <TextField at={form} bare keepsEmpty rows={3} label={t('Response')} />
      )}
      {form !== 'error' && (
        <p
          className={`text-right text-xs tabular-nums ${isTooLarge ? 'font-medium text-bad' : 'text-muted'}`}
        >
          {t('{{size}} of {{limit}}', { size: size(bytes), limit: size(limits.fixedResponseBytes) })}
          {isTooLarge && `. ${t('Shorten it.')}`}
        </p>
      )}
    </div>
  );
}
