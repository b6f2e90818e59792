import { EnsayoError } from '../../definitions/errors.ts';
import { readHost } from '../../network/host.ts';
import { type ListenSettings, listen } from '../../server/listen.ts';
import type { Handler } from '../command.ts';
import { EXIT } from '../exit-codes.ts';
import { refuseInRehearsal } from '../open.ts';
import { stopSignal } from './stop-signal.ts';
import { openStore, type StoreFlags } from './store.ts';
import { startWork, takeStore, type WorkFlags } from './worker.ts';

interface ServeFlags extends StoreFlags, ListenSettings, WorkFlags {
  worker: boolean;
  allowHost?: string[];
}

export const serve: Handler<ServeFlags> = async ({ options, terminal }) => {
  refuseInRehearsal();
  const hosts = hostsIn(options.allowHost ?? []);
  const stopped = stopSignal();
  const platform = await openStore(options);
  await takeStore(platform);
  await platform.workspaces.allowHosts(hosts);
  const server = await listen(platform, options);
  const work = options.worker ? await startWork(platform, options) : undefined;

  platform.log.info({ address: server.address, store: platform.kind }, 'Listening');
  if (options.json) terminal.printJson({ url: server.url });
  else terminal.print(`Ensayo is listening on ${server.address}`);

  platform.log.info({ signal: await stopped }, 'Stopping');
  await Promise.all([server.close(), work?.stop()]);
  return EXIT.ok;
};

const hostsIn = (given: string[]): string[] =>
  given
    .flatMap((text) => text.split(','))
    .map((text) => {
      const host = readHost(text.trim());
      if (host) return host;
      throw new EnsayoError(
        'usage',
        `--allow-host takes a host name or an address, with no port or path: not "${text}".`,
      );
    });
