import { Check, ChevronRight, Store } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, Navigate, useNavigate } from 'react-router';
import { api, path } from '../api/address.ts';
import { change, useMe, usePages, useRead } from '../api/queries.ts';
import type { Kind } from '../form/entry.tsx';
import { RunsTable } from '../runs/runs-page.tsx';
import { whileAnyIsActive } from '../runs/status.tsx';
import { LinkButton } from '../ui/button.tsx';
import { Card } from '../ui/card.tsx';
import { Page } from '../ui/page.tsx';
import { TaskButton } from '../ui/task-button.tsx';
import { language, type Phrase, t } from '../words/t.ts';

export default function HomePage(): ReactNode {
  const { organisation, permissions } = useMe();
  if (!permissions.includes('see')) return <Navigate to="/chat" replace />;
  return (
    <Page
      title={organisation.name}
      text={t('Build assistants, and rehearse them without touching anything real.')}
    >
      {permissions.includes('build') && <FirstSteps />}
      <Card
        flush
        title={t('Latest runs')}
        actions={
          <LinkButton small to="/runs">
            {t('All runs')}
          </LinkButton>
        }
      >
        <LatestRuns />
      </Card>
    </Page>
  );
}

function LatestRuns(): ReactNode {
  return <RunsTable runs={usePages('/runs', { limit: 6, poll: whileAnyIsActive }).items} />;
}

const useHasAny = (kind: Kind): boolean => useRead(api(`/${kind}`, { limit: 1 })).items.length > 0;

function FirstSteps(): ReactNode {
  const hasTools = [useHasAny('tools'), useHasAny('connectors')].includes(true);
  const steps: [isDone: boolean, to: string, title: Phrase, text: Phrase][] = [
    [useHasAny('models'), '/new/model', 'Add a model', 'The language model that your assistant thinks with.'],
    [hasTools, '/engine-room', 'Add its tools', 'An API, a database or a whole OpenAPI document.'],
    [useHasAny('agents'), '/new/agent', 'Make an agent', 'A model, tools and instructions.'],
    [
      useHasAny('evaluations'),
      '/new/evaluation',
      'Rehearse it',
      'Write test conversations, or import a spreadsheet.',
    ],
  ];
  if (steps.every(([isDone]) => isDone)) return null;
  return (
    <>
      <Card flush title={t('First steps')}>
        <ol className="divide-y">
          {steps.map(([isDone, to, title, text], index) => (
            <li key={to}>
              <Link to={to} className="flex items-center gap-3 px-4 py-3 hover:bg-page">
                <span
                  className={`grid size-7 shrink-0 place-items-center rounded-full font-semibold ${isDone ? 'bg-good-soft text-good' : 'bg-accent-soft text-accent'}`}
                >
                  {isDone ? <Check role="img" aria-label={t('Done')} /> : index + 1}
                </span>
                <span className="flex-1">
                  <span className="block font-medium">{t(title)}</span>
                  <span className="text-muted">{t(text)}</span>
                </span>
                <ChevronRight className="text-muted" />
              </Link>
            </li>
          ))}
        </ol>
      </Card>
      <Example />
    </>
  );
}

function Example(): ReactNode {
  const navigate = useNavigate();
  async function add(): Promise<void> {
    const { evaluation } = await change('POST', '/examples/shop', { body: { language: language.get() } });
    navigate(path`/evaluations/${evaluation}`);
  }
  return (
    <Card title={t('Or look at an example first')}>
      <p className="text-muted">
        {t(
          'A small shop with its own database, an assistant that refunds orders, and an evaluation. It runs on a scripted model, so it needs no key.',
        )}
      </p>
      <TaskButton look="primary" icon={Store} label={t('Add the example shop')} work={add} />
    </Card>
  );
}
