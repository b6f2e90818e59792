/** Tells a store that cannot be reached from a fault of the server's own. */
import { Refusal } from '../platform/refusal.ts';

const RETRY_SECONDS = 5;

const NETWORK = /^(ECONN(REFUSED|RESET|ABORTED)|EPIPE|ETIMEDOUT|E(HOST|NET)UNREACH|ENOTFOUND|EAI_AGAIN)$/;
/** PostgreSQL's classes for connections, resources and shutdown, a standby or closed database; SQLite's like. */
const DATABASE = /^((08|53|57P)\w+|25006|55000|SQLITE_(BUSY|FULL|IOERR)\w*)$/;
/** The driver gives these no code. */
const DRIVER = /^(Connection terminated|timeout exceeded when trying to connect|Client .* not queryable)/;

function isOutage(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  const code = String((error as { code?: unknown }).code);
  return NETWORK.test(code) || DATABASE.test(code) || DRIVER.test(error.message) || isOutage(error.cause);
}

/** Undefined for any other error. */
export function outageRefusal(error: unknown): Refusal | undefined {
  if (!isOutage(error)) return undefined;
  const refusal = new Refusal(503, 'no_store', 'The store cannot be reached. Try again shortly.');
  refusal.headers['retry-after'] = String(RETRY_SECONDS);
  return refusal;
}
