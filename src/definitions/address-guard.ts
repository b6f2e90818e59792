import { EnsayoError } from './errors.ts';
import { type ReasonOrText, reason } from './reason.ts';

export interface AddressGuard {
  /** Host names and addresses that may be reached, on any port, although they are not public. */
  allow: readonly string[];
  /** Ends a refusal: says how a host is allowed. */
  remedy: ReasonOrText;
}

/** Nothing was sent, and trying again cannot mend it. */
export class AddressRefusal extends EnsayoError {
  constructor(cause: ReasonOrText, { remedy }: AddressGuard) {
    super('address_refused', reason('network.refused', { cause, remedy }));
  }
}
