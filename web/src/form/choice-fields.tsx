import { type ReactNode, useId } from 'react';
import { describeTarget } from '../../../src/definitions/publishers.ts';
import { useSearch } from '../ui/search.tsx';
import { More, useSome } from '../ui/table.tsx';
import { type Phrase, say, t } from '../words/t.ts';
import { FaultList, Field, type FieldProps, type FrameProps, Group } from './field.tsx';
import { useField, useIsReadOnly } from './scope.tsx';

export interface Option<Value extends string = string> {
  value: Value;
  label: string;
}

export const named = (names: readonly (string | { name: string })[]): Option[] =>
  names
    .map((each) => (typeof each === 'string' ? each : each.name))
    .map((name) => ({ value: name, label: name }));

export const phrased = <Value extends string>(phrases: Record<Value, Phrase>): Option<Value>[] =>
  (Object.entries(phrases) as [Value, Phrase][]).map(([value, phrase]) => ({ value, label: t(phrase) }));

interface ChoiceProps<Value extends string> extends Omit<FieldProps, 'at'> {
  options: Option<Value>[];
  value: Value | undefined;
  onChange(value: Value): void;
}

interface SelectProps<Value extends string> extends ChoiceProps<Value>, FrameProps {
  /** What to call the choice of nothing, if that is a choice. */
  blank?: string;
}

export function Select<Value extends string>({
  options,
  value,
  onChange,
  blank,
  ...field
}: SelectProps<Value>): ReactNode {
  const isUnlisted = !!value && !options.some((option) => option.value === value);
  return (
    <Field {...field}>
      {(control) => (
        <select {...control} value={value ?? ''} onChange={({ target }) => onChange(target.value as Value)}>
          {(blank !== undefined || !value) && <option value="">{blank ?? t('Choose…')}</option>}
          {isUnlisted && <option value={value}>{say(describeTarget(value))}</option>}
          {options.map((option) => (
            <option key={option.value} value={option.value}>
              {option.label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface SelectFieldProps extends FieldProps {
  options: Option[];
  blank?: string;
  /** What the server takes it to be when it is left out. */
  usual?: string;
}

export function SelectField({ at, usual, ...rest }: SelectFieldProps): ReactNode {
  const { value, faults, set } = useField<string>(at);
  return (
    <Select
      {...rest}
      faults={faults}
      value={value ?? usual}
      onChange={(chosen) => set(chosen || undefined)}
    />
  );
}

export function Radios<Value extends string>({
  options,
  value,
  onChange,
  ...group
}: ChoiceProps<Value>): ReactNode {
  const name = useId();
  const disabled = useIsReadOnly();
  return (
    <Group {...group}>
      <div className="flex flex-wrap gap-2">
        {options.map((option) => (
          <label
            key={option.value}
            className="flex min-h-8 items-center gap-2 rounded-lg border border-edge bg-surface px-2.5 has-checked:border-action has-checked:bg-accent-soft has-disabled:border-line has-disabled:bg-sunken has-checked:font-medium has-disabled:text-muted has-enabled:cursor-pointer"
          >
            <input
              type="radio"
              name={name}
              disabled={disabled}
              checked={option.value === value}
              onChange={() => onChange(option.value)}
            />
            {option.label}
          </label>
        ))}
      </div>
    </Group>
  );
}

interface CheckboxProps extends Pick<FieldProps, 'label' | 'hint'> {
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
  children?: ReactNode;
}

export function Checkbox({ label, hint, onChange, children, checked, disabled }: CheckboxProps): ReactNode {
  const isReadOnly = useIsReadOnly();
  const id = useId();
  return (
    <div className="flex gap-2">
      <input
        id={id}
        type="checkbox"
        className="mt-0.5 size-4 shrink-0"
        aria-describedby={hint && `${id}-hint`}
        onChange={({ target }) => onChange(target.checked)}
        checked={checked}
        disabled={disabled || isReadOnly}
      />
      <div className="flex-1">
        <div className="flex flex-wrap items-center gap-x-2">
          <label htmlFor={id} className="wrap-anywhere">
            {label}
          </label>
          {children}
        </div>
        {hint && (
          <p id={`${id}-hint`} className="line-clamp-2 text-muted text-xs">
            {hint}
          </p>
        )}
      </div>
    </div>
  );
}

export function CheckField({
  at,
  usual = false,
  ...rest
}: FieldProps & { usual?: boolean; disabled?: boolean }): ReactNode {
  const { value, faults, set } = useField<boolean>(at);
  return (
    <div>
      <Checkbox {...rest} checked={value ?? usual} onChange={set} />
      <FaultList faults={faults} />
    </div>
  );
}

export interface Pickable {
  name: string;
  description?: string | undefined;
  badges?: ReactNode;
}

/** Some names out of many. One that is chosen and no longer exists is listed too, so that it can be taken out. */
export function NamesField({ at, choices, ...group }: FieldProps & { choices: Pickable[] }): ReactNode {
  const { value: chosen = [], faults, set } = useField<string[]>(at);
  const known = new Set(choices.map(({ name }) => name));
  const all: Pickable[] = [
    ...chosen.filter((name) => !known.has(name)).map((name) => ({ name })),
    ...choices,
  ];
  const [found, search] = useSearch(all, ({ name, description }) => `${name} ${description ?? ''}`);
  const some = useSome(found, 100);
  return (
    <Group {...group}>
      <FaultList faults={faults} />
      {search}
      <div className="max-h-96 divide-y overflow-y-auto rounded-lg border">
        {some.items.map(({ name, description, badges }) => (
          <div key={name} className="px-3 py-2">
            <Checkbox
              label={name}
              hint={description}
              checked={chosen.includes(name)}
              onChange={(isOn) => set(isOn ? [...chosen, name] : chosen.filter((each) => each !== name))}
            >
              {badges}
            </Checkbox>
          </div>
        ))}
        <More of={some} />
      </div>
    </Group>
  );
}
