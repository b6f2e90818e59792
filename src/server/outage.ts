/** Tells a store that cannot be reached from a fault of the server's own. */
import { type Reason, reason } from '../definitions/reason.ts';
import { Refusal } from '../platform/refusal.ts';

const RETRY_SECONDS = 5;

const NETWORK = /^(ECONN(REFUSED|RESET|ABORTED)|EPIPE|ETIMEDOUT|E(HOST|NET)UNREACH|ENOTFOUND|EAI_AGAIN)$/;
/** PostgreSQL's codes for a lost connection, exhausted resources, a shutdown or a standby, and SQLite's equivalents. */
const DATABASE = /^((08|53|57P)\w+|25006|55000|SQLITE_(BUSY|FULL|IOERR)\w*)$/;
/** PostgreSQL's driver gives these errors no code, only a message. */
const DRIVER = /^(Connection terminated|timeout exceeded when trying to connect|Client .* not queryable)/;
const DISK_FULL = /^(53100|SQLITE_FULL)$/;

/** Undefined unless it is an outage. */
function causeOfOutage(error: unknown): Reason | undefined {
  if (!(error instanceof Error)) return undefined;
  const code = String((error as { code?: unknown }).code);
  if (DISK_FULL.test(code)) return reason('requests.diskIsFull');
  const isOutage = NETWORK.test(code) || DATABASE.test(code) || DRIVER.test(error.message);
  return isOutage ? reason('requests.storeIsDown') : causeOfOutage(error.cause);
}

/** Undefined for any other error. */
export function outageRefusal(error: unknown): Refusal | undefined {
  const cause = causeOfOutage(error);
  if (!cause) return undefined;
  return new Refusal(503, 'no_store', cause).withHeaders({ 'retry-after': String(RETRY_SECONDS) });
}
