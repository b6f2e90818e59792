import { dequal } from 'dequal/lite';
import { useState } from 'react';

/**
 * Edits an object as rows. A row that is still unnamed, or named twice, has no place in the object, so the rows are kept
 * for as long as the object is the one that they made.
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
