/** A connection string as PostgreSQL's driver takes it: for tools, sandboxes and the server's own store alike. */
import type { ClientConfig } from 'pg';
import { joinConnection, splitConnection } from './parameters.ts';
import { readConnection, type Tls } from './tls.ts';

/** `ssl` is left out when the connection says nothing of TLS. The driver then reads PGSSLMODE. */
export function postgresSettings(connection: string): ClientConfig {
  const { location, tls } = readConnection('postgres', connection);
  const { server, parameters } = splitConnection(location);
  const has = (name: string, ...values: string[]): boolean =>
    parameters.some(([given, value]) => given === name && values.includes(value));
  const settings = {
    connectionString: location,
    enableChannelBinding: has('channel_binding', 'prefer', 'require'),
    ...(tls && { ssl: optionsFor(tls) }),
  };
  if (!tls || !has('sslnegotiation', 'direct')) return settings;
  // In the string, it would make the driver put TLS settings of its own in place of these.
  const others = parameters.filter(([name]) => name !== 'sslnegotiation');
  return { ...settings, connectionString: joinConnection(server, others), sslnegotiation: 'direct' };
}

function optionsFor({ mode, certificates }: Tls): ClientConfig['ssl'] {
  if (mode === 'off') return false;
  if (mode === 'authority') return { ...certificates, checkServerIdentity: () => undefined };
  return { ...certificates, rejectUnauthorized: mode === 'identity' };
}
