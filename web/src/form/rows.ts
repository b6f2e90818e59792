import { dequal } from 'dequal/lite';
import { useState } from 'react';

/**
 * Edits an object as rows. The object cannot hold a row that is still unnamed, or named twice. So the rows are kept
 * as typed, until something else changes the object.
 */
export function useRows<Row>(
  value: unknown,
  read: () => Row[],
  save: (rows: Row[]) => unknown,
): [Row[], (rows: Row[]) => void] {
  const [typed, setTyped] = useState<{ rows: Row[]; value: unknown }>();
  return [
    typed && dequal(typed.value, value) ? typed.rows : read(),
    (rows) => setTyped({ rows, value: save(rows) }),
  ];
}
