/** Reads the `command` and `env` of a stdio server, and notes the secrets in them. */
import { unescape as decode } from 'node:querystring';
import { isSecretName, type Vault } from '../../agent/secrets.ts';
import { mapValues } from '../../definitions/json.ts';
import type { McpDefinition } from '../../definitions/mcp.ts';

export interface Command {
  program: string;
  args: string[];
  env: Record<string, string>;
}

/** Finds the secret at the end of `--api-key X`, `--token=X` or `--header Authorization: Bearer X`. */
const SECRET_ARGUMENT =
  /(?:-(?:api)?(?:key|token|secret|password)[ =]|(?:key|token|secret|password)[:=] ?|\b(?:Bearer|Basic) )([^\s-]\S*)$/i;

export function openCommand({ command = [], env = {} }: McpDefinition, vault: Vault): Command {
  const [program = '', ...args] = command.map((_, index) => openArgument(vault, command, index));
  return { program, args, env: mapValues(env, (setting, name) => openVariable(vault, name, setting)) };
}

export function expectCommandSecrets({ command = [], env = {} }: McpDefinition, vault: Vault): void {
  for (const index of command.keys()) vault.secrets.expect(() => openArgument(vault, command, index));
  for (const [name, setting] of Object.entries(env)) {
    vault.secrets.expect(() => openVariable(vault, name, setting));
  }
}

/** Most arguments are paths, which a model has to be able to read in the server's answers. */
function openArgument(vault: Vault, command: readonly string[], index: number): string {
  const argument = vault.expand(command[index] ?? '');
  const secret = SECRET_ARGUMENT.exec(`${command[index - 1] ?? ''} ${argument}`)?.[1];
  if (secret) vault.secrets.add(secret);
  notePassword(vault, argument);
  return argument;
}

function openVariable(vault: Vault, name: string, setting: string): string {
  const value = vault.expand(setting, (variable) => vault.secrets.add(variable));
  if (isSecretName(name)) vault.secrets.add(value);
  notePassword(vault, value);
  return value;
}

/** A database server is usually given its connection as an address. */
function notePassword(vault: Vault, text: string): void {
  const password = URL.parse(text.replace(/^--[\w-]+=/, ''))?.password;
  if (!password) return;
  vault.secrets.add(password);
  vault.secrets.add(decode(password));
}
