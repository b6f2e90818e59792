import { Upload } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import { Button, type Looks } from './button.tsx';

interface Props extends Looks {
  label: string;
  accept?: string;
  busy?: boolean;
  onFile(file: File): void;
}

export function FileButton({ label, accept, onFile, ...rest }: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button icon={Upload} {...rest} onClick={() => input.current?.click()}>
        {label}
      </Button>
      <input
        ref={input}
        type="file"
        hidden
        accept={accept}
        onChange={({ target }) => {
          if (target.files?.[0]) onFile(target.files[0]);
          // Otherwise, choosing the same file again after correcting it would do nothing.
          target.value = '';
        }}
      />
    </>
  );
}
