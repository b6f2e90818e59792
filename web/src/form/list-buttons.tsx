/** The controls that add to a list in a form, and remove from it. Someone who may not edit the form sees none. */
import { Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '../ui/button.tsx';
import { t } from '../words/t.ts';
import { useIsReadOnly } from './scope.tsx';

export function AddButton({ label, onClick }: { label: string; onClick(): void }): ReactNode {
  return (
    !useIsReadOnly() && (
      <Button small icon={Plus} onClick={onClick}>
        {label}
      </Button>
    )
  );
}

export function RemoveButton({ onClick }: { onClick(): void }): ReactNode {
  return !useIsReadOnly() && <IconButton icon={Trash2} label={t('Remove')} onClick={onClick} />;
}
