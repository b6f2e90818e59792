import { X } from 'lucide-react';
import { type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { useTask } from '../api/queries.ts';
import { t } from '../words/t.ts';
import { Button, Buttons, IconButton, type Looks } from './button.tsx';
import { Failure } from './notice.tsx';
import { Boundary } from './states.tsx';

interface Props {
  title: string;
  /** Without it, the dialog cannot be dismissed. */
  onClose?(): void;
  wide?: boolean;
  children: ReactNode;
}

/** It is open for as long as it is rendered. */
export function Dialog({ title, onClose, wide, children }: Props): ReactNode {
  const id = useId();
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    // Closing it gives the focus back to whatever opened it.
    return () => dialog?.close();
  }, []);
  return createPortal(
    <dialog
      ref={ref}
      aria-labelledby={id}
      onClose={({ target, currentTarget: dialog }) => {
        if (target !== dialog || dialog.open) return;
        if (onClose) onClose();
        else dialog.showModal();
      }}
      className={`m-auto max-h-[92dvh] w-[calc(100%-1.5rem)] rounded-xl border bg-surface text-ink shadow-2xl backdrop:bg-[#0008] ${wide ? 'max-w-4xl' : 'max-w-xl'}`}
    >
      <div className="flex items-center justify-between gap-2 border-b px-5 py-3">
        <h2 id={id} className="font-semibold text-base">
          {title}
        </h2>
        {onClose && <IconButton icon={X} label={t('Close')} onClick={onClose} />}
      </div>
      <div className="space-y-4 p-5">
        <Boundary>{children}</Boundary>
      </div>
    </dialog>,
    document.body,
  );
}

interface OpenerProps extends Looks {
  label: string;
  title?: string;
  wide?: boolean;
  children(close: () => void): ReactNode;
}

export function DialogButton({ label, title = label, wide, children, ...looks }: OpenerProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <Button {...looks} onClick={() => setOpen(true)}>
        {label}
      </Button>
      {isOpen && (
        <Dialog title={title} wide={wide} onClose={close}>
          {children(close)}
        </Dialog>
      )}
    </>
  );
}

interface ConfirmProps extends Looks {
  label: string;
  question: string;
  work(): Promise<unknown>;
}

/** For what cannot be undone. */
export function ConfirmButton({ question, work, ...opener }: ConfirmProps): ReactNode {
  return (
    <DialogButton look="danger" {...opener}>
      {(close) => <Confirmation label={opener.label} question={question} work={work} close={close} />}
    </DialogButton>
  );
}

function Confirmation({ label, question, work, close }: ConfirmProps & { close(): void }): ReactNode {
  const task = useTask(() => work().then(close));
  return (
    <>
      <p>{question}</p>
      <Failure of={task.error} />
      <Buttons>
        <Button look="danger" busy={task.isPending} onClick={() => task.mutate()}>
          {label}
        </Button>
        <Button onClick={close}>{t('Cancel')}</Button>
      </Buttons>
    </>
  );
}
