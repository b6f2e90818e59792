import { lazy, type ReactNode } from 'react';
import { useMay } from '../api/me.ts';
import { refusal } from '../api/problem.ts';
import { useAll, usePages } from '../api/queries.ts';
import { path } from '../api/request.ts';
import type { AgentEntry, RunRow } from '../api/types.ts';
import { named, SelectField } from '../form/choice-fields.tsx';
import type { Draft } from '../form/draft.ts';
import { type Editor, EntryPage, NameField, useEditor, useEntry } from '../form/entry.tsx';
import { Form, SaveBar } from '../form/form.tsx';
import { RunsTable } from '../runs/runs-table.tsx';
import { hasPassRate, whileAnyIsActive } from '../runs/status.tsx';
import { TrialsTable } from '../runs/trials-table.tsx';
import { Card, Columns } from '../ui/card.tsx';
import { useTabs } from '../ui/tabs.tsx';
import { t } from '../words/t.ts';
import { ScenariosCard } from './scenarios-card.tsx';
import { SettingsCards } from './settings-cards.tsx';
import { StartButtons } from './start.tsx';

const PassRateChart = lazy(() => import('../runs/pass-rate-chart.tsx'));

function sent(value: Draft): Draft {
  if (Array.isArray(value.scenarios) && value.scenarios.length > 0) return value;
  throw refusal({ path: ['scenarios'], message: t('Add at least one scenario.') });
}

export default function EvaluationPage(): ReactNode {
  const entry = useEntry('evaluations');
  const editor = useEditor('evaluations', entry, { sent });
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
        {tab === 'results' && <Results address={path`/evaluations/${entry?.name ?? ''}`} />}
        {(tab === 'settings' || !entry) && <Subject editor={editor} />}
        {tab === 'scenarios' && <ScenariosCard />}
        {tab === 'settings' && <SettingsCards />}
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
        <SelectField at="agent" label={t('Agent')} options={named(useAll<AgentEntry>('/agents'))} />
      </Columns>
    </Card>
  );
}

function Results({ address }: { address: string }): ReactNode {
  const runs = usePages<RunRow>(`${address}/runs`, { limit: 30, poll: whileAnyIsActive });
  const whole = runs.items.filter((run) => run.status === 'finished' && !run.partial && hasPassRate(run));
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
        <TrialsTable address={`${address}/trials`} />
      </Card>
    </>
  );
}
