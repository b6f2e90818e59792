/** How much of a tool's call someone sees: what they would see, had they called the tool themselves. */

import type { Level } from '../../definitions/entry-meta.ts';
import { english, mapParts, type ReasonOrText, reason } from '../../definitions/reason.ts';
import type { Call, StartedCall } from '../../definitions/records.ts';
import type { Actor } from '../access/roles.ts';
import type { Entry } from '../entries/entry.ts';
import { textsIn } from '../entries/paths.ts';
import { levelOf } from '../entries/sharing.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { errorOf, redactError, withError } from './error-fields.ts';

export const HIDDEN_ERROR = reason('live.hiddenError');

const HIDDEN_ADDRESS = '[address]';
const ADDRESS = /\b[a-z][a-z\d+]{1,20}:\/\/[^\s"']*[^\s"'.,:]|\b\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?/gi;

type CallReader = Pick<Actor, 'id' | 'role'>;

/** A call without its input and its result. */
export type HiddenCall = Pick<Call, 'id' | 'tool' | 'simulated' | 'parentId'> & {
  ok?: boolean;
  notMade?: true;
  effectUnknown?: true;
  unfinished?: true;
  hidden: true;
};

/** The entry that a call was made to, if it is still there. */
export function calledEntry(
  workspace: Workspace,
  tool: string,
  entryId: string | undefined,
): Entry | undefined {
  const entry = workspace.providerOf(tool)?.entry;
  return entry?.id === entryId ? entry : undefined;
}

/** The calls of a tool that has been deleted are open to admins alone. */
export const levelOn = (entry: Entry | undefined, member: CallReader): Level =>
  entry ? levelOf(entry, member) : member.role === 'admin' ? 'edit' : 'none';

export function callView<Shown extends StartedCall | Call>(
  call: Shown,
  entry: Entry | undefined,
  member: CallReader,
): Shown | HiddenCall {
  if (levelOn(entry, member) !== 'none') return entry ? hideToolDetails(call, entry, member) : call;
  const { id, tool, simulated, parentId } = call;
  return {
    id,
    tool,
    simulated,
    parentId,
    ...('ok' in call && {
      ok: call.ok,
      notMade: call.notMade,
      effectUnknown: call.effectUnknown,
      unfinished: call.unfinished,
    }),
    hidden: true,
  };
}

/** Someone who may use a tool but not read it must not learn its address or what answers for it, even from an error. */
export function hideToolDetails<Shown extends StartedCall | Call>(
  whole: Shown,
  entry: Entry,
  member: CallReader,
): Shown {
  if (levelOf(entry, member) !== 'use') return whole;
  const call: StartedCall | Call = whole;
  return {
    ...('error' in call && !call.ok ? hideDetailsInError(call, entry) : call),
    answeredBy: undefined,
  } as Shown;
}

function hideDetailsInError(call: Call, entry: Entry): Call {
  if (call.simulated && !call.notMade) return withError(call, HIDDEN_ERROR);
  const hosts = textsIn(entry.settings, 'url', 'baseUrl', 'connection', 'auth.tokenUrl').flatMap(
    ({ text }) => URL.parse(text)?.hostname || [],
  );
  return redactError(call, (error) =>
    hosts.reduce(
      (text, host) => text.replaceAll(host, HIDDEN_ADDRESS),
      error.replace(ADDRESS, HIDDEN_ADDRESS),
    ),
  );
}

/** A step's error, such as a flow's, may quote the errors of `calls`. Each quotation becomes what its view shows. */
export function withQuotedErrors(
  error: ReasonOrText,
  calls: Call[],
  views: (Call | HiddenCall)[],
): ReasonOrText {
  return calls.reduce((said, call, index) => {
    const view = views[index];
    const shown = view && 'error' in view ? errorOf(view) : reason('live.callFailed', { tool: call.tool });
    return call.error ? replaceQuotation(said, call.error, shown) : said;
  }, error);
}

/** The result is plain text unless the quotation is a whole part of the reason. */
function replaceQuotation(said: ReasonOrText, quotation: string, shown: ReasonOrText): ReasonOrText {
  function replaceIn(part: ReasonOrText): ReasonOrText {
    if (english(part) === quotation) return shown;
    return typeof part === 'string' ? part : mapParts(part, replaceIn);
  }
  const text = english(said).replace(quotation, () => english(shown));
  return [said, replaceIn(said)].find((data) => english(data) === text) ?? text;
}
