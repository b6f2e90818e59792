import { dequal } from 'dequal/lite';
import { useState } from 'react';

/**
 * Edits a value in another shape, such as a number as text or an object as rows. The value cannot hold all that is
 * typed, such as a row with no name yet. So that is kept as it was typed, until something else changes the value.
 */
export function useAsTyped<Typed, Value>(
  value: unknown,
  show: () => Typed,
  parse: (typed: Typed) => Value,
  set: (value: Value) => void,
): [Typed, (typed: Typed) => void] {
  const [last, setLast] = useState<{ typed: Typed; value: Value }>();
  function type(typed: Typed): void {
    const parsed = parse(typed);
    setLast({ typed, value: parsed });
    set(parsed);
  }
  return [last && dequal(last.value, value) ? last.typed : show(), type];
}
