import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useMay } from '../api/me.ts';
import { useRead, useTask } from '../api/queries.ts';
import { download, path } from '../api/request.ts';
import { Button, Buttons } from '../ui/button.tsx';
import { Card } from '../ui/card.tsx';
import { Failure, Notice, Warnings } from '../ui/notice.tsx';
import { list } from '../words/format.ts';
import { t } from '../words/t.ts';

interface Notes {
  variables: string[];
  files: { upload: string; file: string }[];
  notes: string[];
}

export function ProjectExport(): ReactNode {
  const { variables, files, notes } = useRead<Notes>('/project/notes');
  const uploads = useMay('build') ? files : [];
  const addresses = {
    'ensayo.yaml': '/project?format=yaml',
    'ensayo.lock.json': '/project/lock',
    ...Object.fromEntries(uploads.map(({ upload, file }) => [file, path`/files/${upload}/content`])),
  };
  const save = useTask(([name, address]: [string, string]) => download(address, name));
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
      <Warnings of={notes} />
    </Card>
  );
}
