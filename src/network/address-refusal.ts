import type { AddressGuard } from '../definitions/address-guard.ts';
import { EnsayoError } from '../definitions/errors.ts';
import { type ReasonOrText, reason } from '../definitions/reason.ts';

/** Nothing was sent, and trying again cannot mend it. */
export class AddressRefusal extends EnsayoError {
  constructor(cause: ReasonOrText, { remedy }: AddressGuard) {
    super('address_refused', reason('network.refused', { cause, remedy }));
  }
}
