/** A server and its worker, as `ensayo serve --allow-host 127.0.0.1` runs them, in the test's own process. */
import { noteServerUrl } from '../src/platform/accounts/server-url.ts';
import { createLog } from '../src/platform/log.ts';
import { openPlatform } from '../src/platform/platform.ts';
import { HANDLERS } from '../src/platform/tasks/handlers.ts';
import { startWorker } from '../src/platform/tasks/worker.ts';
import { listen } from '../src/server/listen.ts';

const HOST = '127.0.0.1';

/** Its log is in `stderr`, as that of a server in another process is. */
export async function serveInProcess({ place, secret }) {
  const started = { stderr: '' };
  const log = createLog('info', {
    write: (line) => Object.assign(started, { stderr: started.stderr + line }),
  });
  const platform = await openPlatform({ place, secret, log });
  await platform.workspaces.allowHosts([HOST]);
  const server = await listen(platform, { host: HOST, port: 0 });
  await noteServerUrl(platform.db, server.url);
  const worker = await startWorker(platform, { concurrency: 16, handlers: HANDLERS, graceMs: 0 });
  let stopped;
  function stop() {
    stopped ??= Promise.all([server.close(), worker.stop()]).then(platform.close);
    return stopped;
  }
  return Object.assign(started, { url: server.url, stop });
}
