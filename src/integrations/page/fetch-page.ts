/** The built-in tool `fetch_page`. */

import type { Vault } from '../../agent/secrets.ts';
import type { Tool } from '../../agent/tool.ts';
import type { BuiltinDefinitions } from '../../definitions/builtins.ts';
import { invalid } from '../../definitions/errors.ts';
import { failure } from '../../definitions/failures.ts';
import { reason } from '../../definitions/reason.ts';
import { quote } from '../../definitions/text.ts';
import { readHost } from '../../network/host.ts';
import { httpUrl } from '../../network/request.ts';

export function pageFetcher({ allow = [] }: BuiltinDefinitions['fetch_page'], vault: Vault): Tool['execute'] {
  checkHosts(allow, (entry) => entry.includes('${'));

  return async (input, { signal }) => {
    const { url: address } = input as { url: string };
    const url = httpUrl(address);
    if (!url) {
      throw failure('builtins.pageNotHttp', { address: quote(address) });
    }
    const hosts = allow.map((entry) => vault.expand(entry).trim());
    checkHosts(hosts, (entry) => entry === '');
    const { readPage } = await import('./read-page.ts');
    const { allow: granted = [], remedy = reason('builtins.allowPage') } = vault.guard ?? {};
    return readPage(url, { allow: [...hosts, ...granted], remedy }, signal);
  };
}

function checkHosts(hosts: string[], isExempt: (entry: string) => boolean): void {
  const index = hosts.findIndex((entry) => !isExempt(entry) && !readHost(entry));
  if (index === -1) return;
  throw invalid(['allow', index], reason('builtins.hostAlone'));
}
