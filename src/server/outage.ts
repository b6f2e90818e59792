/** Tells a store that cannot be reached from a fault of the server's own. */
import { Refusal } from '../platform/refusal.ts';

const RETRY_SECONDS = 5;

const NETWORK = /^(ECONN(REFUSED|RESET|ABORTED)|EPIPE|ETIMEDOUT|E(HOST|NET)UNREACH|ENOTFOUND|EAI_AGAIN)$/;
/** PostgreSQL's classes for connections, resources and shutdown, a standby or closed database; SQLite's like. */
const DATABASE = /^((08|53|57P)\w+|25006|55000|SQLITE_(BUSY|FULL|IOERR)\w*)$/;
/** The driver gives these no code. */
const DRIVER = /^(Connection terminated|timeout exceeded when trying to connect|Client .* not queryable)/;
const DISK_FULL = /^(53100|SQLITE_FULL)$/;

/** Undefined unless it is an outage. */
function reasonOf(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  const code = String((error as { code?: unknown }).code);
  if (DISK_FULL.test(code)) return "The store's disk is full. Ask the operator to make room, and try again.";
  const isOutage = NETWORK.test(code) || DATABASE.test(code) || DRIVER.test(error.message);
  return isOutage ? 'The store cannot be reached. Try again shortly.' : reasonOf(error.cause);
}

/** Undefined for any other error. */
export function outageRefusal(error: unknown): Refusal | undefined {
  const reason = reasonOf(error);
  if (!reason) return undefined;
  const refusal = new Refusal(503, 'no_store', reason);
  refusal.headers['retry-after'] = String(RETRY_SECONDS);
  return refusal;
}
