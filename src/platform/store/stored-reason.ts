/** A reason takes two columns of JSON: its English text, and its data. Rows of format 1 have only the text. */
import { readJson, writeJson } from '../../definitions/json.ts';
import { dataOrText, type Reason, type ReasonOrText } from '../../definitions/reason.ts';

export const dataColumn = (said: ReasonOrText | undefined): string | null =>
  typeof said === 'object' ? writeJson(said) : null;

export function readReason(textJson: string | null, dataJson: string | null): ReasonOrText | undefined {
  const text = readJson<string | null>(textJson ?? 'null');
  return text === null ? undefined : dataOrText(readJson<Reason | null>(dataJson ?? 'null'), text);
}
