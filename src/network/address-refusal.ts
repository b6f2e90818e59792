import type { AddressGuard } from '../definitions/address-guard.ts';
import { EnsayoError } from '../definitions/errors.ts';

/** Nothing was sent, and trying again cannot mend it. */
export class AddressRefusal extends EnsayoError {
  constructor(reason: string, { remedy }: AddressGuard) {
    super('address_refused', `${reason}, so it is refused. ${remedy}`);
  }
}
