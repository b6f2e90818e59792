import type { ReactNode } from 'react';
import { useTask } from '../api/queries.ts';
import { Button, type Looks } from './button.tsx';
import { Failure } from './notice.tsx';

/** A button that is busy while its work runs. If the work fails, the reason stands before it. */
export function TaskButton({
  label,
  work,
  ...looks
}: Looks & { label: string; work(): Promise<unknown> }): ReactNode {
  const task = useTask(work);
  return (
    <>
      <Failure of={task.error} />
      <Button {...looks} busy={task.isPending} onClick={() => task.mutate()}>
        {label}
      </Button>
    </>
  );
}
