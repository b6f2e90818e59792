/** A client for a connection string that is not the operator's, which gets none of PGUSER, PGPASSWORD or .pgpass. */

import { isIP } from 'node:net';
import { unescape as decode } from 'node:querystring';
import pg from 'pg';
import { failure } from '../../definitions/failures.ts';
import { hostOf } from '../../network/host.ts';
import { USUAL_PORTS } from './address.ts';

/** The driver fills in from the environment whatever is left empty, so nothing is. */
export function isolatedClient(url: URL, address: string, settings: pg.ClientConfig): pg.Client {
  const option = (name: string): string | undefined => url.searchParams.get(name) || undefined;
  const user = option('user') ?? decode(url.username);
  if (!user) throw failure('database.noUser');
  const client = new pg.Client({
    ...settings,
    host: address,
    port: Number(url.port) || USUAL_PORTS.postgres,
    user,
    password: () => option('password') ?? decode(url.password),
    database: decode(url.pathname.slice(1)) || user,
    application_name: option('application_name') ?? 'ensayo',
    ssl: tlsFor(hostOf(url), settings.ssl),
  });
  // These have no value that stands for "none".
  const { connectionParameters } = client as pg.Client & { connectionParameters: object };
  Object.assign(connectionParameters, { options: option('options'), replication: undefined });
  return client;
}

/** The certificate has to be for the host that was named, not for its address. */
function tlsFor(host: string, ssl: pg.ClientConfig['ssl']): pg.ClientConfig['ssl'] {
  return typeof ssl === 'object' && { ...ssl, host, ...(!isIP(host) && { servername: host }) };
}
