/** The hosts that an entry of the operator's project names, which its organisation may then reach. */
import type { Action } from '../../definitions/connector.ts';
import { hostOf, readHost } from '../../network/host.ts';
import { services } from '../../providers/remote/services.ts';
import { textsIn } from '../entries/paths.ts';
import type { Settings } from '../entries/references.ts';
import { expandingTexts } from './expanding.ts';

/** Not the `allow` of `fetch_page`, which opens a host to that tool alone. */
const ADDRESSES = ['url', 'baseUrl', 'spec', 'allowRefs', 'tokenUrl', 'connection', 'seed'];

export function hostsNamedBy(entry: Settings, actions: readonly Action[] = []): string[] {
  const { settings } = entry;
  const given = expandingTexts(entry)
    .filter(({ path }) => ADDRESSES.includes(String(path.findLast((key) => typeof key === 'string'))))
    .filter(({ path }) => !['headers', 'specHeaders', 'env'].includes(String(path[0])))
    .map(({ text }) => text);
  const usual = [
    ...textsIn(actions, '*.request.server').map(({ text }) => text.replace(/^\/\//, 'https://')),
    ...(settings.provider === 'ollama' ? [services.ollama.address?.usual ?? ''] : []),
  ];
  const hosts = [...given, ...(settings.baseUrl === undefined ? usual : [])].flatMap((address) => {
    const url = URL.parse(address.trim());
    return url?.hostname && url.protocol !== 'sqlite:' ? hostOf(url) : [];
  });
  const mailHosts = textsIn(settings, 'host').map(({ text }) => text.trim());
  return [...hosts, ...mailHosts].flatMap((host) => readHost(host) ?? []);
}
