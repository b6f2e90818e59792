/** Which servers a secret is sent to. A save keeps a secret only while it would go to no other. */
import { Secrets } from '../../agent/secrets.ts';
import type { Path } from '../../definitions/errors.ts';
import { writeJson } from '../../definitions/json.ts';
import { serverFor } from '../../integrations/openapi/source.ts';
import type { Entry } from './entry.ts';
import { textsIn } from './paths.ts';

type Holder = Pick<Entry, 'settings' | 'source'>;

/** Undefined for a text that names no server, such as a file's name. */
export function originOf(address: string): string | undefined {
  const url = URL.parse(address.trim());
  return url?.host ? `${url.protocol}//${url.host}` : undefined;
}

const originsAt = ({ settings }: Holder, ...patterns: string[]): string[] =>
  textsIn(settings, ...patterns).map(({ text }) => originOf(text) ?? text);

/** Where an action with this `server` is called. Undefined if no call can be made to it. */
export function serverAddress(server: string, connector: Parameters<typeof serverFor>[1]): URL | undefined {
  try {
    return serverFor(server, connector, { secrets: new Secrets(), expand: (setting) => setting });
  } catch {
    return undefined;
  }
}

/** Without a `baseUrl`, its accepted version says where calls go. Only a relative server depends on the `spec`. */
function calledServers({ settings, source }: Holder): string[] {
  const servers = new Set(textsIn(source?.actions, '*.request.server').map(({ text }) => text));
  return [...servers].flatMap(
    (server) => serverAddress(server, { spec: String(settings.spec) })?.origin ?? [],
  );
}

function recipientsOf(holder: Holder, [key]: Path): string[] {
  const { type, provider, host, port, baseUrl } = holder.settings;
  if (key === 'specHeaders') return originsAt(holder, 'spec');
  const tokenServer = key === 'auth' ? originsAt(holder, 'auth.tokenUrl') : [];
  if (type !== 'openapi')
    return [writeJson([type, provider, host, port, originsAt(holder, 'url', 'baseUrl')]), ...tokenServer];
  return [...(baseUrl ? originsAt(holder, 'baseUrl') : calledServers(holder)), ...tokenServer];
}

/** Whether, with these `settings`, the secret at `path` would go to a server that it did not go to before. */
export function goesElsewhere(path: Path, settings: Holder['settings'], earlier: Holder): boolean {
  if (path.at(-1) === 'seed') return false;
  const known = recipientsOf(earlier, path);
  return recipientsOf({ ...earlier, settings }, path).some((recipient) => !known.includes(recipient));
}
