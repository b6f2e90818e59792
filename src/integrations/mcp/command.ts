/** Reads the `command` and `env` of a stdio server, and notes the secrets in them. */
import { couldBeKey, isSecretName } from '../../agent/recognise-secrets.ts';
import { openAddress, type Vault } from '../../agent/secrets.ts';
import type { McpDefinition } from '../../definitions/connector.ts';
import { mapValues } from '../../definitions/json.ts';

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
  return { program, args, env: mapValues(env, (setting, name) => openServerVariable(vault, name, setting)) };
}

export function expectCommandSecrets({ command = [], env = {} }: McpDefinition, vault: Vault): void {
  for (const index of command.keys()) vault.secrets.expect(() => openArgument(vault, command, index));
  for (const [name, setting] of Object.entries(env)) {
    vault.secrets.expect(() => openServerVariable(vault, name, setting));
  }
}

/** Most arguments are paths, which a model has to be able to read in the server's answers. */
function openArgument(vault: Vault, command: readonly string[], index: number): string {
  const argument = openText(vault, command[index] ?? '');
  const secret = SECRET_ARGUMENT.exec(`${command[index - 1] ?? ''} ${argument}`)?.[1];
  if (secret) vault.secrets.add(secret);
  return argument;
}

function openServerVariable(vault: Vault, name: string, setting: string): string {
  const value = vault.expand(setting, (variable) => vault.secrets.add(variable));
  if (isSecretName(name)) vault.secrets.add(value);
  if (value.includes('://')) openAddress(vault, setting);
  return value;
}

/** Fills in the variables, and notes as a secret each one that is named like one, or looks like a key and is in no path. */
function openText(vault: Vault, setting: string): string {
  if (vault.expand(setting).includes('://')) return openAddress(vault, setting);
  return vault.expand(setting, (value, before, name) => {
    const isInPath = /[/\\]/.test(before + value);
    if (isSecretName(name) || (!isInPath && couldBeKey(value))) vault.secrets.add(value);
  });
}
