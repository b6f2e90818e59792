import type { ReasonOrText } from './reason.ts';

export interface AddressGuard {
  /** Host names and addresses that may be reached, on any port, although they are not public. */
  allow: readonly string[];
  /** Ends a refusal: says how a host is allowed. */
  remedy: ReasonOrText;
}
