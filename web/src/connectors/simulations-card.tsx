import { dequal } from 'dequal/lite';
import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import type { EngineRow, EntryView } from '../../../src/definitions/api/entries.ts';
import { api } from '../api/address.ts';
import { change, useRead } from '../api/queries.ts';
import { type Draft, valueAt } from '../form/draft.ts';
import { Form, SaveBar } from '../form/form.tsx';
import { type FormState, formAt, useForm } from '../form/use-form.ts';
import { EffectBadges } from '../simulation/answer-badge.tsx';
import { fixedResponse } from '../simulation/response-fields.tsx';
import { SimulationControl } from '../simulation/simulation-control.tsx';
import { CallForm } from '../tools/call-form.tsx';
import { Card, Folded, Panel } from '../ui/card.tsx';
import { DialogButton } from '../ui/dialog.tsx';
import { Notice } from '../ui/notice.tsx';
import { LiveBanner } from '../ui/page.tsx';
import { useSearch } from '../ui/search.tsx';
import { More, useSome } from '../ui/table.tsx';
import { t } from '../words/t.ts';

export function SimulationsCard({
  connector,
  actions,
}: {
  connector: EntryView;
  actions: EngineRow[];
}): ReactNode {
  const address = api('/connectors/{name}/simulations', { name: connector.name });
  const { meta, ...stored } = useRead(address);
  const [found, search] = useSearch(actions, ({ tool }) => tool);
  const some = useSome(found, 20);
  const form = useForm({
    id: formAt(address),
    stored,
    etag: meta.etag,
    readOnly: !meta.editable,
    async save(value, etag = '') {
      // Only the changed ones are sent. The others then keep their targets, even if one has been replaced since.
      const changed = Object.entries(value.actions as Draft).filter(
        ([name, own]) => !dequal(own, stored.actions[name]),
      );
      const isDefaultSame = dequal(value.defaultSimulation, stored.defaultSimulation);
      const body = {
        actions: Object.fromEntries(changed),
        ...(!isDefaultSame && { defaultSimulation: value.defaultSimulation }),
      };
      return (await change('PUT', address, { body, headers: { 'if-match': etag } })).meta.warningsData;
    },
  });
  return (
    <Card
      title={t('Simulated versions')}
      text={t('They are saved together: all of them, or none.')}
      actions={search}
    >
      <Form of={form}>
        {connector.meta.subscription && (
          <Notice>
            {t("These are the publisher's simulated versions. Only the publisher can change them.")}
          </Notice>
        )}
        <div className="space-y-3">
          {some.items.map((action) => (
            <ActionSimulation key={action.tool} action={action} form={form} />
          ))}
          <More of={some} />
        </div>
        <Folded
          title={t('A default for the other actions that may write')}
          open={stored.defaultSimulation !== null}
        >
          <SimulationControl at="defaultSimulation" place="default" name={connector.name} />
        </Folded>
        <SaveBar label={t('Save simulated versions')} />
      </Form>
    </Card>
  );
}

function ActionSimulation({ action, form }: { action: EngineRow; form: FormState }): ReactNode {
  const at = ['actions', action.action ?? '', 'simulation'];
  const fallback = valueAt(form.value, ['defaultSimulation', 'type']) ?? 'none';
  const inherits = fallback === 'connector' || (fallback !== 'none' && !action.readOnly);
  const tryIt = (close: () => void): ReactNode => (
    <>
      <LiveBanner />
      <CallForm
        tool={{ ...action, name: action.tool }}
        onKeep={(output) => {
          form.set(at, fixedResponse(output));
          close();
        }}
      />
    </>
  );
  return (
    <Panel
      title={action.tool}
      actions={
        <>
          <EffectBadges readOnly={action.readOnly} claimsReadOnly={action.claimsReadOnly} />
          {!form.readOnly && (
            <DialogButton small look="quiet" icon={Play} label={t('Try it')} title={action.tool}>
              {tryIt}
            </DialogButton>
          )}
        </>
      }
    >
      <SimulationControl at={at} place="action" name={action.tool} inherits={inherits} />
    </Panel>
  );
}
