/** The `error` of a call or a step, and the `errorData` beside it, are always read and replaced together. */
import { dataOrText, type Reason, type ReasonOrText, redact, withData } from '../../definitions/reason.ts';

export interface ErrorFields {
  error?: string | undefined;
  errorData?: Reason | undefined;
}

export const errorOf = ({ error = '', errorData }: ErrorFields): ReasonOrText => dataOrText(errorData, error);

export function withError<Holder extends ErrorFields>(holder: Holder, said: ReasonOrText): Holder {
  const { errorData: _replaced, ...rest } = holder;
  return { ...rest, ...withData('error', said) } as Holder;
}

export function redactError<Holder extends ErrorFields>(
  holder: Holder,
  hide: (text: string) => string,
): Holder {
  return holder.error === undefined ? holder : withError(holder, redact(errorOf(holder), hide));
}
