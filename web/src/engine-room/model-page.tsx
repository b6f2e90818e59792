import { dequal } from 'dequal/lite';
import { PlugZap } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../api/address.ts';
import { refusal } from '../api/problem.ts';
import { useTask } from '../api/queries.ts';
import { request } from '../api/request.ts';
import { AddressField } from '../form/address-field.tsx';
import { CheckField, Select } from '../form/choice-fields.tsx';
import { type Draft, isDraft, unreadableIn } from '../form/draft.ts';
import { type Editor, EntryPage, NameField, useEditor, useEntry } from '../form/entry.tsx';
import { Form, SaveBar } from '../form/form.tsx';
import { HeadersField } from '../form/headers-field.tsx';
import { JsonField, NumberField } from '../form/parsed-fields.tsx';
import { SecretField, TextField } from '../form/text-fields.tsx';
import { textAt } from '../form/use-form.ts';
import { Button } from '../ui/button.tsx';
import { Card, Columns, Folded } from '../ui/card.tsx';
import { Notice, ScriptedNotice } from '../ui/notice.tsx';
import { duration } from '../words/format.ts';
import { say, t } from '../words/t.ts';
import { PROVIDERS, providerName } from './providers.ts';

/** A test uses the stored secrets of the model that it names, so an unsaved model is tested under an unused name. */
const UNNAMED = `new-${Date.now()}`;

/** Clearing every price field leaves an empty object, which the server would refuse. */
const withoutEmptyPrice = ({ price, ...rest }: Draft): Draft =>
  isDraft(price) && Object.keys(price).length > 0 ? { ...rest, price } : rest;

export default function ModelPage(): ReactNode {
  const editor = useEditor('models', useEntry('models'), {
    blank: { provider: 'openai' },
    sent: withoutEmptyPrice,
  });
  const { form } = editor;
  const provider = textAt(form.value, 'provider');

  function chooseProvider(chosen: string): void {
    // The other settings, such as the address and the key, belong to the previous provider.
    const { name, price, temperature, maxTokens } = form.value;
    const kept = { name, price, temperature, maxTokens };
    form.set([], chosen === form.stored.provider ? { ...form.stored, name } : { ...kept, provider: chosen });
  }

  return (
    <EntryPage of={editor} newTitle={t('New model')} back={{ to: '/engine-room', label: t('Engine room') }}>
      <Form of={form}>
        <Card title={t('Connection')}>
          <NameField of={editor} hint={t('What you call it in Ensayo, such as "main".')} />
          <Select
            label={t('Provider')}
            options={[...new Set([...PROVIDERS, provider])].map((value) => ({
              value,
              label: providerName(value),
            }))}
            value={provider}
            onChange={chooseProvider}
          />
          {provider === 'scripted' ? <ScriptFields /> : <ConnectionFields provider={provider} />}
          {!form.readOnly && <ConnectionTest editor={editor} />}
        </Card>
        <Card
          title={t('Price')}
          text={t('For a million tokens. With it, runs and trials show what they cost.')}
        >
          <Columns>
            <NumberField at={['price', 'input']} label={t('Tokens read')} />
            <NumberField at={['price', 'output']} label={t('Tokens written')} />
          </Columns>
          <Columns>
            <NumberField
              at={['price', 'cachedInput']}
              label={t('Input from the cache')}
              hint={t('If empty, it costs the same as other input.')}
            />
            <NumberField
              at={['price', 'cacheWrite']}
              label={t('Input saved to the cache')}
              hint={t('If empty, it costs the same as other input.')}
            />
          </Columns>
        </Card>
        <SaveBar />
      </Form>
    </EntryPage>
  );
}

function ScriptFields(): ReactNode {
  return (
    <>
      <ScriptedNotice />
      <JsonField at="replies" label={t('Replies')} placeholder='["<final_answer>Hello.</final_answer>"]' />
    </>
  );
}

function ConnectionFields({ provider }: { provider: string }): ReactNode {
  const isRemote = provider !== 'local';
  const needsAddress = provider === 'openai-compatible' || provider === 'ollama';
  const address = (
    <AddressField
      at="baseUrl"
      label={t('Address')}
      hint={provider === 'openai-compatible' ? t('It usually ends in /v1.') : undefined}
    />
  );
  return (
    <>
      {needsAddress && address}
      <TextField at="model" label={t('Model ID')} hint={t('As the provider spells it.')} />
      {isRemote && <SecretField at="apiKey" label={t('API key')} removable />}
      <Folded title={t('More settings')}>
        {isRemote && !needsAddress && address}
        <Columns>
          <NumberField at="temperature" label={t('Temperature')} />
          <NumberField at="maxTokens" label={t('Longest reply, in tokens')} />
          <NumberField at="contextTokens" label={t('Context, in tokens')} />
        </Columns>
        <CheckField at="startsInReasoning" label={t('Its replies start inside <think>')} />
        {isRemote && <HeadersField />}
        {isRemote && <JsonField at="extraBody" rows={2} label={t('Further fields for each request')} />}
      </Folded>
    </>
  );
}

/** It tries the settings as they stand in the form, and saves nothing. */
function ConnectionTest({ editor: { entry, form } }: { editor: Editor }): ReactNode {
  const { name: _name, ...current } = withoutEmptyPrice(form.value);
  const test = useTask((settings: Draft) => {
    const unreadable = unreadableIn(settings);
    if (unreadable.length > 0) throw refusal(...unreadable);
    return request('POST', api('/models/{name}/test', { name: entry?.name ?? UNNAMED }), {
      body: { settings },
    });
  });
  // A result is shown only while the form still has the settings that were tested.
  const found = dequal(test.variables, current) ? test.data : undefined;
  const { ok, reply, error, errorData, durationMs = 0 } = found ?? {};
  return (
    <div className="space-y-2">
      <Button
        icon={PlugZap}
        busy={test.isPending}
        onClick={() => test.mutate(current, { onError: form.refuse })}
      >
        {t('Test connection')}
      </Button>
      <div role="status">
        {ok && (
          <Notice tone="good">
            {t('It works. It replied "{{reply}}" in {{time}}.', { reply, time: duration(durationMs) })}
          </Notice>
        )}
        {ok === false && <Notice tone="bad">{say(errorData, error)}</Notice>}
      </div>
    </div>
  );
}
