import { setupLink } from '../../platform/accounts/first-admin.ts';
import { noteServerUrl } from '../../platform/accounts/server-url.ts';
import { loadProject } from '../../platform/operator/load-project.ts';
import { type OperatorProject, readOperatorProject } from '../../platform/operator/read-project.ts';
import type { Platform } from '../../platform/platform.ts';
import { programSecrets } from '../../project/origin.ts';
import { type ListenSettings, listen } from '../../server/listen.ts';
import { type Handler, usageError } from '../command.ts';
import { refuseInRehearsal } from '../open.ts';
import { openStore } from './store.ts';
import { hostsIn, logUncaughtErrors, startWork, stopSignal, takeStore, type WorkFlags } from './worker.ts';

interface ServeFlags extends ListenSettings, WorkFlags {
  worker: boolean;
}

export const handler: Handler<ServeFlags> = async ({ options, terminal }) => {
  refuseInRehearsal();
  if (options.keepRuns && !options.worker)
    throw usageError('It is a worker that deletes old runs. Give --keep-runs to "ensayo worker".');
  const hosts = hostsIn(options.allowHost ?? []);
  const project = options.project === undefined ? undefined : await readOperatorProject(options.project);
  const stopped = stopSignal();
  const platform = await openStore(options);
  logUncaughtErrors(platform);
  await takeStore(platform);
  if (project) await load(platform, project);
  await platform.workspaces.allowHosts(hosts);
  const server = await listen(platform, options);
  await noteServerUrl(platform.db, server.url);
  const setup = await setupLink(platform, server.url);
  const work = options.worker ? await startWork(platform, options) : undefined;

  platform.log.info({ address: server.address, store: platform.kind }, 'Listening');
  terminal.printJsonOr(
    { url: server.url, setupLink: setup },
    `Ensayo is listening on ${server.address}`,
    ...(setup ? [`To make the first admin, open ${setup}`] : []),
  );

  platform.log.info({ signal: await stopped }, 'Stopping');
  await Promise.all([server.close(), work?.stop()]);
};

async function load(platform: Platform, project: OperatorProject): Promise<void> {
  const { saved, warnings } = await loadProject(platform, project);
  for (const warning of warnings) platform.log.warn(programSecrets.hideIn(warning));
  platform.log.info({ saved, hosts: project.hosts }, 'Loaded the project');
}
