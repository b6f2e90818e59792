/** How a subscription names the target of a simulated version that only the publisher has. */
import { type ReasonOrText, reason } from './reason.ts';

/** It is stored after the target's name, or after a kind such as "a model". No real name can contain it. */
export const PUBLISHERS = " (the publisher's)";

const KINDS = ['model', 'module', 'sandbox'] as const;

/** A target's name, with that mark in the reader's language. After a connector's mark comes its action. */
export function describeTarget(target: string): ReasonOrText {
  const [name = '', action] = target.split(PUBLISHERS);
  if (action === undefined) return target;
  const kind = KINDS.find((each) => name === `a ${each}`);
  return reason('reports.publishers', { name: kind ? reason(`reports.target.${kind}`) : name, action });
}
