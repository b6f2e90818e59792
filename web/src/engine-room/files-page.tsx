import { Download, FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import type { FileEntry } from '../../../src/definitions/api/entries.ts';
import { api } from '../api/address.ts';
import { useMay } from '../api/me.ts';
import { change, useAll, useTask } from '../api/queries.ts';
import { download } from '../api/request.ts';
import { IconButton } from '../ui/button.tsx';
import { Card } from '../ui/card.tsx';
import { ConfirmButton } from '../ui/dialog.tsx';
import { FileButton } from '../ui/file-button.tsx';
import { Failure } from '../ui/notice.tsx';
import { Page } from '../ui/page.tsx';
import { Described, Table } from '../ui/table.tsx';
import { list, size } from '../words/format.ts';
import { t } from '../words/t.ts';

const FORMATS = { sqlite: 'SQLite database', sql: 'SQL script', other: 'Document' } as const;

function usersOf({ meta: { usedBy = [] } }: FileEntry): string | false {
  const names = usedBy.map((key) => key.replace(/^\w+\//, ''));
  return names.length > 0 && t('Used by {{names}}', { names: list(names) });
}

export default function FilesPage(): ReactNode {
  const files = useAll('/files');
  const mayBuild = useMay('build');
  const task = useTask((work: () => Promise<unknown>) => work());
  const upload = (file: File, replaced?: FileEntry): void => {
    const headers: Record<string, string> = replaced
      ? { 'if-match': replaced.meta.etag ?? '' }
      : { 'if-none-match': '*' };
    task.mutate(() =>
      change('PUT', api('/files/{name}', { name: replaced?.name ?? file.name }), { body: file, headers }),
    );
  };
  const options = (file: FileEntry): ReactNode => (
    <div className="flex gap-1">
      {['read', 'edit'].includes(file.meta.access) && (
        <IconButton
          icon={Download}
          label={t('Download')}
          onClick={() =>
            task.mutate(() => download(api('/files/{name}/content', { name: file.name }), file.name))
          }
        />
      )}
      {file.meta.access === 'edit' && (
        <>
          <FileButton small label={t('Replace')} onFile={(chosen) => upload(chosen, file)} />
          <ConfirmButton
            small
            label={t('Delete')}
            question={t('Delete "{{name}}"? This cannot be undone.', { name: file.name })}
            work={() => change('DELETE', api('/files/{name}', { name: file.name }))}
          />
        </>
      )}
    </div>
  );
  return (
    <Page
      title={t('Files')}
      text={t('SQLite databases, SQL scripts and OpenAPI documents, of up to 32 MiB each.')}
      back={{ to: '/engine-room', label: t('Engine room') }}
      actions={
        mayBuild && (
          <FileButton look="primary" label={t('Upload a file')} busy={task.isPending} onFile={upload} />
        )
      }
    >
      <Failure of={task.error} />
      <Card flush>
        <Table
          rows={files}
          empty={{ icon: FolderOpen, title: t('No files') }}
          columns={[
            { title: t('Name'), cell: (file) => <Described name={file.name} text={usersOf(file)} /> },
            { title: t('Kind'), cell: ({ format }) => t(FORMATS[format]) },
            { title: t('Size'), cell: ({ bytes }) => size(bytes) },
            mayBuild && { cell: options },
          ]}
        />
      </Card>
    </Page>
  );
}
