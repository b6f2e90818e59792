/** A request whose answer was lost may have taken effect. This distinguishes it from one that simply failed. */

/** How Node, `fetch` and the MySQL driver say that a connection broke, or fell silent, once it had been made. */
const BROKEN =
  /^(?:ECONNRESET|EPIPE|ETIMEDOUT|HPE_\w+|UND_ERR_(?:SOCKET|HEADERS_TIMEOUT|BODY_TIMEOUT)|PROTOCOL_CONNECTION_LOST)$/;
const MOST_CAUSES = 8;

/** Marks the error of a request that was sent, and got no answer that says what came of it. */
export const withLostAnswer = <Failure extends Error>(error: Failure): Failure =>
  Object.assign(error, { lostAnswer: true });

/** Whether `error`, or one of its causes, has that mark or is that of a broken connection. */
export function lostItsAnswer(error: unknown, depth = 0): boolean {
  if (!(error instanceof Error) || depth > MOST_CAUSES) return false;
  const { code = '', syscall, name, cause } = error as NodeJS.ErrnoException;
  if ('lostAnswer' in error || name === 'TimeoutError') return true;
  return (BROKEN.test(code) && syscall !== 'connect') || lostItsAnswer(cause, depth + 1);
}
