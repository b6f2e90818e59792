/** How much of a tool's call someone sees: what they would see, had they called the tool themselves. */
import type { Level } from '../../definitions/entry-meta.ts';
import type { Call, StartedCall } from '../../definitions/records.ts';
import type { Actor } from '../access/roles.ts';
import type { Entry } from '../entries/entry.ts';
import { textsIn } from '../entries/paths.ts';
import { levelOf } from '../entries/sharing.ts';
import type { Workspace } from '../workspace/workspace.ts';

export const HIDDEN_ERROR = 'The reason may concern a tool that you may not read. An admin can see it.';

const HIDDEN_ADDRESS = '[address]';
const ADDRESS = /\b[a-z][a-z\d+]{1,20}:\/\/[^\s"']*[^\s"'.,:]|\b\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?/gi;

type Reader = Pick<Actor, 'id' | 'role'>;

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
export const levelOn = (entry: Entry | undefined, member: Reader): Level =>
  entry ? levelOf(entry, member) : member.role === 'admin' ? 'edit' : 'none';

export function callView<Shown extends StartedCall | Call>(
  call: Shown,
  entry: Entry | undefined,
  member: Reader,
): Shown | HiddenCall {
  if (levelOn(entry, member) !== 'none') return entry ? usersView(call, entry, member) : call;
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

/**
 * Where a tool leads and what answers for it are part of its content, which someone who may only use it is not told,
 * even by an error.
 */
export function usersView<Shown extends StartedCall | Call>(
  whole: Shown,
  entry: Entry,
  member: Reader,
): Shown {
  if (levelOf(entry, member) !== 'use') return whole;
  const call = { ...whole, answeredBy: undefined };
  if (!('error' in call) || call.error === undefined) return call;
  if (call.simulated && !call.notMade) return { ...call, error: HIDDEN_ERROR };
  const hosts = textsIn(entry.settings, 'url', 'baseUrl', 'connection', 'auth.tokenUrl').flatMap(
    ({ text }) => URL.parse(text)?.hostname || [],
  );
  const error = hosts.reduce(
    (text, host) => text.replaceAll(host, HIDDEN_ADDRESS),
    call.error.replace(ADDRESS, HIDDEN_ADDRESS),
  );
  return { ...call, error };
}

/** A text, such as a flow's error, may quote the errors of `calls`. Each is shown as it is in the view of its call. */
export const requoted = (quoting: string, calls: Call[], views: (Call | HiddenCall)[]): string =>
  calls.reduce((text, call, index) => {
    const view = views[index];
    const shown = view && 'error' in view ? view.error : undefined;
    return call.error ? text.replace(call.error, () => shown ?? `"${call.tool}" failed.`) : text;
  }, quoting);
