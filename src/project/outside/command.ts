/** An outside agent that is a command: the conversation goes to its standard input, and it prints its answer. */
import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { openAddress, type Vault } from '../../agent/secrets.ts';
import { onAbort } from '../../context/abort.ts';
import { inRehearsal, REHEARSAL_VARIABLE } from '../../context/rehearsal.ts';
import { messageOf } from '../../definitions/errors.ts';
import type { ExternalAgentDefinition } from '../../definitions/external.ts';
import { mapValues } from '../../definitions/json.ts';
import { limits } from '../../definitions/limits.ts';
import type { Origin } from '../origin.ts';
import { endFamily, startFamily } from './process-family.ts';
import type { Ask } from './through-gateway.ts';

/** What a program needs in order to start, on any system. None of them holds a credential. */
const INHERITED =
  /^(?:PATH|PATHEXT|HOME|USER|LOGNAME|SHELL|LANG|LC_\w+|TZ|TMPDIR|TEMP|TMP|SYSTEMROOT|SYSTEMDRIVE|COMSPEC|USERPROFILE|APPDATA|LOCALAPPDATA)$/i;
const SECRET_NAME = /key|token|secret|passw|credential|auth/i;
/** How much of the end of its standard error is kept, to explain a failure. */
const COMPLAINT_CHARS = 2000;
/** How long its output may stay open after it has exited, held by a process that has left its family. */
const LINGER_MS = 2000;

export function commandAgent(
  { command, env = {} }: ExternalAgentDefinition & { command: string[] },
  origin: Origin,
): Ask {
  for (const [name, setting] of Object.entries(env))
    origin.secrets.expect(() => openVariable(origin, name, setting));

  async function start(toolsUrl: string): Promise<ChildProcessWithoutNullStreams> {
    const [program = '', ...args] = command.map((part) => origin.expand(part));
    return startFamily(program, args, {
      cwd: origin.folder,
      env: {
        ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
        ...mapValues(env, (setting, name) => openVariable(origin, name, setting)),
        ...(inRehearsal() && { [REHEARSAL_VARIABLE]: '1' }),
        ENSAYO_TOOLS_URL: toolsUrl,
      },
    });
  }

  return async ({ messages, toolsUrl, signal }) => {
    const label = `"${command.join(' ')}"`;
    const child = await start(toolsUrl).catch((error: unknown) => {
      throw new Error(`${label} could not be started. Check its "command" and "env": ${messageOf(error)}`);
    });
    const stopListening = onAbort(signal, () => endFamily(child));
    // It need not read what it is given.
    child.stdin.on('error', () => {}).end(`${JSON.stringify({ messages })}\n`);
    const { text, fault } = await outputOf(child).finally(stopListening);
    if (fault) throw new Error(`${label} ${fault}`);
    return { text };
  };
}

function openVariable(vault: Vault, name: string, setting: string): string {
  if (SECRET_NAME.test(name)) return vault.expand(setting, (value) => vault.secrets.add(value));
  const value = vault.expand(setting);
  return URL.canParse(value) ? openAddress(vault, setting) : value;
}

async function outputOf(child: ChildProcessWithoutNullStreams): Promise<{ text: string; fault?: string }> {
  const { stdout, stderr } = child;
  let text = '';
  let complaint = '';
  let linger: NodeJS.Timeout | undefined;
  stdout.setEncoding('utf8').on('data', (piece: string) => {
    if (text.length <= limits.replyChars) text += piece;
    else endFamily(child);
  });
  stderr.setEncoding('utf8').on('data', (piece: string) => {
    complaint = (complaint + piece).slice(-COMPLAINT_CHARS);
  });
  child.once('exit', () => {
    linger = setTimeout(() => setImmediate(() => [stdout, stderr].map((each) => each.destroy())), LINGER_MS);
  });
  const [code, signalName] = await once(child, 'close');
  clearTimeout(linger);

  if (text.length > limits.replyChars)
    return { text: '', fault: `printed over ${limits.replyChars} characters.` };
  if (code === 0) return { text };
  // The cut may have gone through a secret, whose rest would then not be recognised.
  const said = (complaint.length < COMPLAINT_CHARS ? complaint : complaint.replace(/^\S*/, '…')).trim();
  const end = signalName ? `was ended by ${signalName}.` : `exited with code ${code}.`;
  return { text, fault: said ? `${end} It said: ${said}` : end };
}
