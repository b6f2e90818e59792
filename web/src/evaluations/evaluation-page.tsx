import { lazy, type ReactNode } from 'react';
import { hasPassRate } from '../../../src/definitions/pass-rate.ts';
import { api } from '../api/address.ts';
import { refusal } from '../api/problem.ts';
import { useAll, useMay, usePages } from '../api/queries.ts';
import { named, SelectField } from '../form/choice-fields.tsx';
import { type Draft, isDraft, type Path } from '../form/draft.ts';
import { type Editor, EntryPage, NameField, useEditor, useEntry } from '../form/entry.tsx';
import { Form, SaveBar } from '../form/form.tsx';
import { RunsTable } from '../runs/runs-page.tsx';
import { whileAnyIsActive } from '../runs/status.tsx';
import { TrialsTable } from '../runs/trials-page.tsx';
import { Card, Columns } from '../ui/card.tsx';
import { useTabs } from '../ui/tabs.tsx';
import { type Language, language, t } from '../words/t.ts';
import { ScenariosCard } from './scenarios-card.tsx';
import { SettingsCards } from './settings-cards.tsx';
import { StartButtons } from './start.tsx';

const PassRateChart = lazy(() => import('../runs/pass-rate-chart.tsx'));

/** A check whose kind is chosen, and whose field is still empty. */
function unfinishedChecks(value: unknown, at: Path): Path[] {
  if (Array.isArray(value)) return value.flatMap((item, index) => unfinishedChecks(item, [...at, index]));
  if (!isDraft(value)) return [];
  if (at.at(-2) === 'expect') return Object.keys(value).length === 0 ? [at] : [];
  return ['steps', 'expect'].flatMap((key) => unfinishedChecks(value[key], [...at, key]));
}

function toSend(
  { notify, ...rest }: Draft,
  noticeLanguage: Language,
  secrets: readonly string[] = [],
): Draft {
  if (!Array.isArray(rest.scenarios) || rest.scenarios.length === 0)
    throw refusal({ path: ['scenarios'], message: t('Add at least one scenario.') });
  const unfinished = unfinishedChecks(rest.scenarios, ['scenarios']);
  if (unfinished.length > 0)
    throw refusal(
      ...unfinished.map((at) => ({ path: at, message: t('Complete this check, or remove it.') })),
    );
  // Without an address or a webhook, the notice settings are dropped.
  const given = isDraft(notify) ? notify : {};
  const { email, webhook = secrets.includes('notify.webhook') } = given;
  return email || webhook
    ? { ...rest, notify: { ...given, language: given.language ?? noticeLanguage } }
    : rest;
}

/** The server keeps the overrides that a save leaves out. So a new scenario that reuses a name must clear them. */
function withOwnOverrides(value: Draft, stored: unknown): Draft {
  const overridden = new Set(
    ((stored ?? []) as Draft[]).flatMap(({ name, simulations }) => (simulations ? [name] : [])),
  );
  const scenarios = (value.scenarios as Draft[]).map((each) =>
    overridden.has(each.name) ? { simulations: {}, ...each } : each,
  );
  return { ...value, scenarios };
}

export default function EvaluationPage(): ReactNode {
  const entry = useEntry('evaluations');
  // Notices that are being turned on take the user's language. Those that are on already keep theirs.
  const noticeLanguage = entry?.notify ? 'en' : language.get();
  const editor = useEditor('evaluations', entry, {
    sent: (value) => withOwnOverrides(toSend(value, noticeLanguage, entry?.meta.secrets), entry?.scenarios),
  });
  const mayBuild = useMay('build');
  const [tab, tabs] = useTabs({
    results: !!entry && 'Results',
    scenarios: 'Scenarios',
    settings: !!entry && 'Settings',
  });
  return (
    <EntryPage
      of={editor}
      mode="rehearsal"
      newTitle={t('New evaluation')}
      back={{ to: '/evaluations', label: t('Evaluations') }}
      actions={entry && mayBuild && <StartButtons evaluation={entry} isChanged={editor.form.isChanged} />}
    >
      {tabs}
      <Form of={editor.form}>
        {tab === 'results' && <Results name={entry?.name ?? ''} />}
        {(tab === 'settings' || !entry) && <Subject editor={editor} />}
        {tab === 'scenarios' && <ScenariosCard />}
        {tab === 'settings' && <SettingsCards noticeLanguage={noticeLanguage} />}
        {(tab !== 'results' || editor.form.isChanged || editor.form.warnings) && <SaveBar />}
      </Form>
    </EntryPage>
  );
}

function Subject({ editor }: { editor: Editor }): ReactNode {
  return (
    <Card title={t('What it tests')}>
      <Columns>
        <NameField of={editor} />
        <SelectField at="agent" label={t('Agent')} options={named(useAll('/agents'))} />
      </Columns>
    </Card>
  );
}

function Results({ name }: { name: string }): ReactNode {
  const runs = usePages(api('/evaluations/{name}/runs', { name }), { limit: 30, poll: whileAnyIsActive });
  const whole = runs.items.filter(
    (run) => run.status === 'finished' && !run.partial && hasPassRate(run.summary),
  );
  return (
    <>
      {whole.length > 0 && (
        <Card title={t('Pass rate over time')} text={t('The band shows what is plausible for each run.')}>
          <PassRateChart runs={whole} />
        </Card>
      )}
      <Card flush title={t('Runs')}>
        <RunsTable runs={runs} />
      </Card>
      <Card flush title={t('Trials')}>
        <TrialsTable address={api('/evaluations/{name}/trials', { name })} />
      </Card>
    </>
  );
}
