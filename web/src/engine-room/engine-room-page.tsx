import { Cpu, FlaskConical, FolderOpen, Library, Plug, Wrench } from 'lucide-react';
import type { ReactNode } from 'react';
import type { EngineRow, EntryView } from '../../../src/definitions/api/entries.ts';
import { path } from '../api/address.ts';
import { useAll } from '../api/queries.ts';
import { AnswerCell, EffectBadges } from '../simulation/answer-badge.tsx';
import { useInAddress } from '../ui/address.ts';
import { Badge } from '../ui/badge.tsx';
import { Button, LinkButton } from '../ui/button.tsx';
import { Card } from '../ui/card.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { NewButton } from '../ui/list-page.tsx';
import { Notice } from '../ui/notice.tsx';
import { Page } from '../ui/page.tsx';
import { useSearch } from '../ui/search.tsx';
import { Described, Table, TableCard } from '../ui/table.tsx';
import { list } from '../words/format.ts';
import { TOOL_TYPES } from '../words/names.ts';
import { t } from '../words/t.ts';
import { BuiltinForm, describeBuiltin } from './builtin-dialog.tsx';
import { providerName } from './providers.ts';

const MOST_NAMED = 6;

const writesInTests = ({ answeredBy, mayWrite }: EngineRow): boolean => answeredBy === 'real' && !!mayWrite;

export default function EngineRoomPage(): ReactNode {
  const rows = useAll('/engine-room');
  const ofKind = (kind: EngineRow['kind']): EngineRow[] => rows.filter((row) => row.kind === kind);
  const writers = rows.filter(writesInTests).map(({ tool }) => tool);
  return (
    <Page
      wide
      title={t('Engine room')}
      text={t('Your tools, connectors and models, and which would really run in a test.')}
      actions={
        <>
          <LinkButton to="/catalogue" icon={Library}>
            {t('Catalogue')}
          </LinkButton>
          <LinkButton to="/files" icon={FolderOpen}>
            {t('Files')}
          </LinkButton>
        </>
      }
    >
      {writers.length > 0 && (
        <Notice tone="unsure">
          {t('{{count}} tools would really run in a test, and may change things: {{names}}', {
            count: writers.length,
            names:
              writers.length > MOST_NAMED ? `${writers.slice(0, MOST_NAMED).join(', ')}…` : list(writers),
          })}
        </Notice>
      )}
      <Tools rows={ofKind('tool')} />
      <Card
        flush
        title={t('Connectors')}
        actions={<NewButton to="/new/connector" label={t('Add a connector')} />}
      >
        <Connectors actions={ofKind('action')} />
      </Card>
      <Builtins rows={ofKind('builtin')} />
      <Card flush title={t('Models')} actions={<NewButton to="/new/model" label={t('Add a model')} />}>
        <Models />
      </Card>
    </Page>
  );
}

function Tools({ rows }: { rows: EngineRow[] }): ReactNode {
  const [found, search] = useSearch(rows, ({ tool, description }) => `${tool} ${description}`);
  return (
    <TableCard
      title={t('Tools')}
      actions={
        <>
          {search}
          <NewButton to="/new/tool" label={t('Add a tool')} />
        </>
      }
      rows={found}
      empty={{
        icon: Wrench,
        title: t('No tools'),
        text: t('A tool lets an agent call an API or ask a database.'),
      }}
      columns={[
        {
          title: t('Tool'),
          cell: (row) => (
            <Described name={row.tool} to={path`/tools/${row.tool}`} text={row.description}>
              <EffectBadges {...row} />
            </Described>
          ),
        },
        { title: t('Kind'), cell: ({ type = 'http' }) => t(TOOL_TYPES[type as keyof typeof TOOL_TYPES]) },
        { title: t('In a test'), cell: (row) => <AnswerCell of={row} /> },
      ]}
    />
  );
}

function Connectors({ actions }: { actions: EngineRow[] }): ReactNode {
  function tally({ name, meta }: EntryView): ReactNode {
    if (meta.access === 'use') return <Badge>{t('Hidden from you')}</Badge>;
    const own = actions.filter(({ connector }) => connector === name);
    const countOf = (...by: string[]): number =>
      own.filter(({ answeredBy }) => by.includes(answeredBy)).length;
    const writing = own.filter(writesInTests).length;
    const reading = countOf('real') - writing;
    const simulated = countOf('simulation', 'tool');
    const absent = countOf('nobody');
    return (
      <Described>
        {writing > 0 && <Badge tone="bad">{t('Real, and may write: {{number}}', { number: writing })}</Badge>}
        {reading > 0 && <Badge tone="unsure">{t('Real, read-only: {{number}}', { number: reading })}</Badge>}
        {simulated > 0 && <Badge tone="accent">{t('Simulated: {{number}}', { number: simulated })}</Badge>}
        {absent > 0 && <Badge>{t('Not offered: {{number}}', { number: absent })}</Badge>}
      </Described>
    );
  }
  return (
    <Table
      rows={useAll('/connectors')}
      empty={{
        icon: Plug,
        title: t('No connectors'),
        text: t('A connector turns an OpenAPI document or an MCP server into tools.'),
      }}
      columns={[
        {
          title: t('Connector'),
          cell: ({ name, meta }) => (
            <Described name={name} to={path`/connectors/${name}`}>
              {meta.subscription && <Badge>{t('Subscription')}</Badge>}
            </Described>
          ),
        },
        { title: t('Kind'), cell: ({ type }) => (type === 'mcp' ? 'MCP' : 'OpenAPI') },
        { title: t('Its actions in a test'), cell: tally },
      ]}
    />
  );
}

function Builtins({ rows }: { rows: EngineRow[] }): ReactNode {
  const [open, setOpen] = useInAddress('builtin');
  const close = (): void => setOpen(undefined);
  return (
    <>
      <TableCard
        title={t('Built-in tools')}
        rows={rows}
        empty={{ title: t('No tools') }}
        columns={[
          {
            title: t('Tool'),
            cell: (row) => (
              <Described name={row.tool} text={describeBuiltin(row.tool)}>
                <EffectBadges {...row} />
              </Described>
            ),
          },
          { title: t('In a test'), cell: (row) => <AnswerCell of={row} /> },
          {
            cell: ({ tool }) => (
              <Button small icon={FlaskConical} onClick={() => setOpen(tool)}>
                {t('Simulated version')}
              </Button>
            ),
          },
        ]}
      />
      {open && (
        <Dialog title={`${t('Simulated version')}: ${open}`} onClose={close}>
          <BuiltinForm name={open} onClose={close} />
        </Dialog>
      )}
    </>
  );
}

function Models(): ReactNode {
  return (
    <Table
      rows={useAll('/models')}
      empty={{
        icon: Cpu,
        title: t('No models'),
        text: t('The language model that your assistant thinks with.'),
      }}
      columns={[
        { title: t('Name'), cell: ({ name }) => <Described name={name} to={path`/models/${name}`} /> },
        { title: t('Provider'), cell: ({ provider }) => providerName(provider) },
        { title: t('Model'), cell: ({ model }) => model },
      ]}
    />
  );
}
