/** An outside agent that is a command: the conversation goes to its standard input, and it prints its answer. */

import { once } from 'node:events';
import { isSecretName, looksRandom } from '../../agent/recognise-secrets.ts';
import { openAddress, type Vault } from '../../agent/secrets.ts';
import { onAbort } from '../../context/abort.ts';
import { inRehearsal, REHEARSAL_VARIABLE } from '../../context/rehearsal.ts';
import type { ExternalAgentDefinition } from '../../definitions/external.ts';
import { CallFailure, causeOf, failure, theirWords } from '../../definitions/failures.ts';
import { mapValues, writeJson } from '../../definitions/json.ts';
import { limits } from '../../definitions/limits.ts';
import { type ReasonOrText, reason, sentences } from '../../definitions/reason.ts';
import { expectCommandSecrets, openCommand } from '../../integrations/mcp/command.ts';
import type { ProcessGroup } from '../../integrations/mcp/process-group.ts';
import type { Origin } from '../origin.ts';
import type { AskOutsideAgent } from './executor.ts';

/** What a program needs in order to start, on any system. None of them holds a credential. */
const INHERITED =
  /^(?:PATH|PATHEXT|HOME|USER|LOGNAME|SHELL|LANG|LC_\w+|TZ|TMPDIR|TEMP|TMP|SYSTEMROOT|SYSTEMDRIVE|COMSPEC|USERPROFILE|APPDATA|LOCALAPPDATA)$/i;
const MAY_BE_SECRET = /key|token|secret|passw|credential|auth/i;
/** How much of the end of its standard error is kept, to explain a failure. */
const STDERR_CHARS = 2000;

interface Printed {
  text: string;
  stderr: string;
}

export function commandAgent(
  { command, env = {} }: ExternalAgentDefinition & { command: string[] },
  origin: Origin,
): AskOutsideAgent {
  expectCommandSecrets({ command }, origin);
  for (const [name, setting] of Object.entries(env))
    origin.secrets.expect(() => openVariable(origin, name, setting));

  const environment = (toolsUrl: string): Record<string, string> => ({
    ...inherited(),
    ...mapValues(env, (setting, name) => openVariable(origin, name, setting)),
    ...(inRehearsal() && { [REHEARSAL_VARIABLE]: '1' }),
    ENSAYO_TOOLS_URL: toolsUrl,
  });

  async function start(toolsUrl: string): Promise<ProcessGroup> {
    const { ProcessGroup } = await import('../../integrations/mcp/process-group.ts');
    const opened = { ...openCommand({ command }, origin), env: environment(toolsUrl) };
    const group = new ProcessGroup(opened, origin.folder);
    await once(group.leader, 'spawn');
    return group;
  }

  return async ({ messages, toolsUrl, signal }) => {
    const label = `"${command.join(' ')}"`;
    const group = await start(toolsUrl).catch((error: unknown) => {
      throw failure('integrations.commandNotStarted', { command: label, cause: causeOf(error) });
    });
    group.leader.stdin.end(`${writeJson({ messages })}\n`);
    const printed = await runToItsEnd(group, signal);
    const fault = faultOf(group, printed);
    if (fault) throw new CallFailure(sentences(label, fault));
    return { text: printed.text };
  };
}

function inherited(): Record<string, string> {
  const entries = Object.entries(process.env).filter(([name]) => INHERITED.test(name));
  return Object.fromEntries(entries.map(([name, value = '']) => [name, value]));
}

/** Not every variable is a secret: hiding an ordinary word would garble the agent's answers. */
export function openVariable(vault: Vault, name: string, setting: string): string {
  const value = vault.expand(setting, (part, _before, variable) => {
    const isKey = looksRandom(part) && !URL.canParse(part);
    if (isKey || MAY_BE_SECRET.test(name) || isSecretName(variable)) vault.secrets.add(part);
  });
  if (isSecretName(name)) return vault.secrets.add(value);
  return URL.canParse(value) ? openAddress(vault, setting) : value;
}

/** Waits until it exits, prints too much or is stopped. Then nothing is left of it. */
async function runToItsEnd(group: ProcessGroup, signal: AbortSignal): Promise<Printed> {
  const { leader } = group;
  const printed = { text: '', stderr: '' };
  await new Promise<void>((resolve) => {
    leader.stdout.setEncoding('utf8').on('data', (piece: string) => {
      if (printed.text.length > limits.replyChars) resolve();
      else printed.text += piece;
    });
    leader.stderr.setEncoding('utf8').on('data', (piece: string) => {
      printed.stderr = (printed.stderr + piece).slice(-STDERR_CHARS);
    });
    leader.once('exit', () => resolve());
    onAbort(signal, resolve);
  });
  await group.end();
  return printed;
}

function faultOf(
  { leader: { exitCode, signalCode } }: ProcessGroup,
  { text, stderr }: Printed,
): ReasonOrText | undefined {
  if (text.length > limits.replyChars)
    return reason('integrations.printedTooMuch', { limit: limits.replyChars });
  if (exitCode === 0) return undefined;
  // The cut may have gone through a secret, whose rest would then not be recognised.
  const said = (stderr.length < STDERR_CHARS ? stderr : stderr.replace(/^\S*/, '…')).trim();
  const end = signalCode
    ? reason('mcp.endedBySignal', { signal: signalCode })
    : reason('mcp.exited', { code: String(exitCode) });
  return said ? sentences(end, reason('integrations.itSaid', { said: theirWords(said) })) : end;
}
