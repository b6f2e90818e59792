/** Opening a connection to MySQL or MariaDB. */

import { connect, type Socket } from 'node:net';
import mysql, { type Connection, type ConnectionOptions } from 'mysql2';
import { onAbort } from '../../context/abort.ts';
import { reason } from '../../definitions/reason.ts';
import { sqlLimits } from '../../definitions/sql.ts';
import { hostOf } from '../../network/host.ts';
import { USUAL_PORTS } from './address.ts';
import type { Destination } from './destination.ts';
import { ignore, unreachable } from './engine.ts';
import { readConnection, type Tls } from './tls.ts';

/** Connects in plain text only if the connection string allows it. An abort hangs up. */
export async function openMysql(destination: Destination, signal?: AbortSignal): Promise<Connection> {
  const { location, tls } = readConnection('mysql', destination.location);
  const server = { ...destination, location };
  try {
    return await logIn(server, tls, signal).catch((error: NodeJS.ErrnoException) => {
      if (tls?.mode !== 'preferred' || error.code !== 'HANDSHAKE_NO_SSL_SUPPORT') throw error;
      return logIn(server, undefined, signal);
    });
  } catch (error) {
    throw unreachable(reason('database.mysqlUnreachable'), error);
  }
}

/** The driver's own `destroy` only half closes, and goes on reading whatever the server sends. */
export const hangUp = (connection: Connection): unknown =>
  (connection as Connection & { stream: Socket }).stream.destroy();

async function logIn(server: Destination, tls: Tls | undefined, signal?: AbortSignal): Promise<Connection> {
  const connection = mysql.createConnection({
    uri: server.location,
    stream: () => socketTo(server),
    ssl: tls && optionsFor(tls),
    connectTimeout: sqlLimits.connectMs,
    flags: ['-LOCAL_FILES'],
    supportBigNumbers: true,
    dateStrings: true,
    jsonStrings: true,
  });
  connection.on('error', ignore);
  const stopListening = signal && onAbort(signal, () => hangUp(connection));
  try {
    await connection.promise().connect();
    return connection;
  } catch (error) {
    hangUp(connection);
    throw error;
  } finally {
    stopListening?.();
  }
}

function socketTo({ location, checked }: Destination): Socket {
  const url = new URL(location);
  const path = url.searchParams.get('socketPath');
  if (path) return connect(path);
  const host = decodeURIComponent(hostOf(url)) || 'localhost';
  const localAddress = url.searchParams.get('localAddress') ?? undefined;
  const port = Number(url.port) || USUAL_PORTS.mysql;
  const socket = connect({ host: checked ?? host, port, localAddress, noDelay: true, keepAlive: true });
  // The driver does not tell TLS of a host that is an IP address, and TLS would then take it to be "localhost".
  return Object.assign(socket, { _host: host });
}

function optionsFor({ mode, certificates, native }: Tls): ConnectionOptions['ssl'] {
  if (native) return typeof native === 'string' ? native : { ...certificates, ...native };
  if (mode === 'off') return undefined;
  const verifyIdentity = mode === 'identity';
  return { ...certificates, verifyIdentity, rejectUnauthorized: verifyIdentity || mode === 'authority' };
}
