import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { type AddressFor, api } from '../api/address.ts';
import { useMay, useRead, useTask } from '../api/queries.ts';
import { download } from '../api/request.ts';
import { Button, Buttons } from '../ui/button.tsx';
import { Card } from '../ui/card.tsx';
import { Failure, Notice, Warnings } from '../ui/notice.tsx';
import { list } from '../words/format.ts';
import { t } from '../words/t.ts';

export function ProjectExport(): ReactNode {
  const { variables, files, notes, notesData } = useRead('/project/notes');
  const uploads = useMay('build') ? files : [];
  const addresses: Record<string, AddressFor<'GET'>> = {
    'ensayo.yaml': api('/project', { format: 'yaml' }),
    'ensayo.lock.json': '/project/lock',
    ...Object.fromEntries(
      uploads.map(({ upload, file }) => [file, api('/files/{name}/content', { name: upload })]),
    ),
  };
  const save = useTask(([name, address]: [string, AddressFor<'GET'>]) => download(address, name));
  return (
    <Card
      title={t('Export as a project')}
      text={t(
        'All that you may read, without secrets, for the command line or another server. Keep the files in one folder.',
      )}
    >
      <Buttons>
        {Object.entries(addresses).map((file) => (
          <Button key={file[0]} icon={Download} onClick={() => save.mutate(file)}>
            {file[0]}
          </Button>
        ))}
      </Buttons>
      <Failure of={save.error} />
      {variables.length > 0 && (
        <Notice>{t('These variables stand for secrets: {{names}}.', { names: list(variables) })}</Notice>
      )}
      <Warnings of={notesData ?? notes} />
    </Card>
  );
}
