/** The labels of an attempt's calls and of its transcript. */
import { type Reason, reason } from '../reason.ts';
import type { Asker } from '../transcript.ts';

/** What answered a call. */
export function describeCall(
  { simulated, notMade }: { simulated: boolean; notMade?: boolean },
  isReplay?: boolean,
): Reason {
  if (simulated) return reason('reports.simulated');
  if (notMade) return reason('reports.callNotMade');
  return reason(isReplay ? 'reports.callReplayed' : 'reports.realCall');
}

/** The part that a model played in a request. */
export function describeAsker({ role, tool, node }: Asker): Reason {
  const part = reason(`reports.asker.${role}`);
  const asker = tool ? reason('reports.namedAsker', { asker: part, tool }) : part;
  return node ? reason('reports.askerInNode', { asker, node }) : asker;
}

export const describeMissingTranscript = (): Reason =>
  reason('reports.noTranscript', { why: reason('reports.whyNoTranscript') });
