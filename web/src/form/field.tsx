/** What every field has: a label, a hint, and its faults beside it. */
import { type ComponentProps, type PropsWithChildren, type ReactNode, useId } from 'react';
import { describePath } from '../../../src/definitions/errors.ts';
import type { Fault } from '../api/problem.ts';
import { type At, useField, useIsReadOnly } from './scope.tsx';

export interface FieldProps {
  at: At;
  label: string;
  hint?: string | undefined;
  /** The label is for screen readers alone. */
  bare?: boolean;
}

interface ControlProps {
  id: string;
  className: string;
  disabled: boolean;
  'aria-invalid': boolean;
  'aria-describedby': string;
}

export function FaultList({ faults }: { faults: readonly Fault[] }): ReactNode {
  return faults.map(({ path, message }) => (
    <p
      key={describePath(path) + message}
      data-fault={describePath(path)}
      className="font-medium text-bad text-xs"
    >
      {message}
    </p>
  ));
}

/** The faults of a whole, and not those of the fields inside it. */
export function OwnFaults({ at }: { at?: At }): ReactNode {
  const { faults, path } = useField(at);
  return <FaultList faults={faults.filter((fault) => fault.path.length === path.length)} />;
}

export interface FrameProps extends Omit<FieldProps, 'at'> {
  faults?: readonly Fault[];
}

interface Props extends FrameProps {
  children(control: ControlProps): ReactNode;
}

export function Field({ label, hint, bare, faults = [], children }: Props): ReactNode {
  const id = useId();
  const disabled = useIsReadOnly();
  const described = { 'aria-invalid': faults.length > 0, 'aria-describedby': `${id}-notes` };
  return (
    <div>
      <label htmlFor={id} className={bare ? 'sr-only' : 'mb-1 block w-fit font-medium'}>
        {label}
      </label>
      {children({ id, className: 'control', disabled, ...described })}
      <div id={`${id}-notes`} className="mt-1 space-y-1 empty:hidden">
        <FaultList faults={faults} />
        {hint && <p className="text-muted text-xs">{hint}</p>}
      </div>
    </div>
  );
}

interface InputProps extends FrameProps, Omit<ComponentProps<'input'>, 'onChange'> {
  onChange(text: string): void;
}

/** A labelled input whose value its caller holds. */
export function Input({ label, hint, bare, faults, onChange, ...input }: InputProps): ReactNode {
  return (
    <Field label={label} hint={hint} bare={bare} faults={faults}>
      {(control) => <input {...control} {...input} onChange={({ target }) => onChange(target.value)} />}
    </Field>
  );
}

export function Group({ label, hint, bare, children }: PropsWithChildren<FrameProps>): ReactNode {
  return (
    <fieldset className="space-y-2">
      <legend className={bare ? 'sr-only' : 'mb-1 font-medium'}>{label}</legend>
      {hint && <p className="text-muted text-xs">{hint}</p>}
      {children}
    </fieldset>
  );
}
