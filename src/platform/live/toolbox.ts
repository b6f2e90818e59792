/** Where a person calls a real tool directly, with their own rights. */

import { callDirectly, directInput } from '../../agent/step.ts';
import { inputFault, type Tool } from '../../agent/tool.ts';
import type { ToolboxRow } from '../../definitions/api/live.ts';
import { invalid, ModelError } from '../../definitions/errors.ts';
import type { Json } from '../../definitions/json.ts';
import { reason } from '../../definitions/reason.ts';
import type { Call, StepEvent } from '../../definitions/records.ts';
import { everyTool } from '../../simulation/links.ts';
import type { Caller } from '../access/roles.ts';
import { audit } from '../audit/audit.ts';
import { keyOf } from '../entries/entry.ts';
import { demandLevel, mayCall } from '../entries/sharing.ts';
import type { Platform } from '../platform.ts';
import { notFound } from '../refusal.ts';
import { type Page, type PageRequest, pageByName } from '../store/pages.ts';
import { assembleNow } from '../workspace/assembly.ts';
import type { Provider, Workspace } from '../workspace/workspace.ts';
import { hideToolDetails } from './call-view.ts';
import { mayWriteItself } from './claim-before-writes.ts';
import { withError } from './error-fields.ts';
import { modelErrorFor } from './step-view.ts';
import { redactCall } from './without-secrets.ts';

export async function toolsOf(
  platform: Platform,
  workspace: Workspace,
  providers: readonly Provider[],
): Promise<Tool[]> {
  const assembly = await assembleNow(platform, workspace, ...new Set(providers.map(({ entry }) => entry)));
  return providers.map(({ name }) => assembly.tool(name));
}

export async function listToolbox(
  platform: Platform,
  caller: Caller,
  request: PageRequest,
): Promise<Page<ToolboxRow>> {
  const workspace = await platform.workspaces.current(caller.organisationId);
  const open = workspace.tools.filter(({ entry }) => mayCall(entry, caller));
  const { items, next } = pageByName(open, request, (provider) => provider);
  const rows = (await toolsOf(platform, workspace, items)).map((tool) => ({
    name: tool.name,
    description: workspace.origin.secrets.hideIn(tool.description),
    input: tool.input?.json,
    builtin: workspace.providerOf(tool.name)?.entry.kind === 'builtins',
    writes: [...everyTool([tool])].some(mayWriteItself),
    approval: tool.approval === true,
  }));
  return { items: rows, next };
}

export async function callFromToolbox(
  platform: Platform,
  caller: Caller,
  { name, input, signal }: { name: string; input: Json; signal: AbortSignal },
): Promise<Call & { scripted?: true }> {
  const workspace = await platform.workspaces.current(caller.organisationId);
  const { secrets } = workspace.origin;
  const entry = workspace.tools.find((provider) => provider.name === name)?.entry;
  if (!entry) throw notFound('tool', name);
  demandLevel(entry, caller, 'use');
  const tool = (await assembleNow(platform, workspace, entry)).tool(name);
  const fault = await inputFault(tool, directInput(tool, input));
  if (fault)
    throw invalid(['input'], secrets.hideInReason(reason('live.invalidInput', { tool: name, fault })));
  if (tool.approval)
    await platform.db
      .transaction()
      .execute((trx) => audit(trx, caller, 'approval.implied', keyOf(entry), { tool: name }));

  let ended: Call | undefined;
  function emit(event: StepEvent): void {
    if (event.type === 'observation') ended = event.call;
  }
  const { call, scripted } = await callDirectly(tool, input, { signal, emit }).catch((error: unknown) => {
    // The model of an agent behind the tool is down. To whoever called the tool, that is its failure.
    if (!(error instanceof ModelError) || ended?.ok !== false) throw error;
    return { call: withError(ended, modelErrorFor(caller, error.reason)), scripted: false };
  });
  return { ...hideToolDetails(redactCall(call, secrets), entry, caller), ...(scripted && { scripted }) };
}
