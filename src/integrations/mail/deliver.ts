/** Hands one message to a mail server, once: a second try could deliver it twice. */

import { isIP } from 'node:net';
import { createTransport } from 'nodemailer';
import { withLostAnswer } from '../../context/lost-answer.ts';
import { inRehearsal, REHEARSAL_HEADER } from '../../context/rehearsal.ts';
import { EnsayoError } from '../../definitions/errors.ts';
import { cannotReach, causeOf, failure, theirWords } from '../../definitions/failures.ts';
import { reason } from '../../definitions/reason.ts';
import { checkedAddress } from '../../network/guard.ts';
import type { Mailbox } from './mailbox.ts';
import type { MailServer } from './server.ts';

interface Mail {
  from: Mailbox;
  to: Mailbox[];
  cc: Mailbox[];
  subject: string;
  text: string;
}

interface Delivery {
  sentTo: string[];
  refused?: { address: string; reason: string }[];
}

interface SmtpError extends Error {
  code?: string;
  response?: string;
  responseCode?: number;
  recipient?: string;
  rejectedErrors?: SmtpError[];
}

/** It succeeds if any recipient got the mail, because a failure would make the model send that one a second copy. */
export async function deliver(server: MailServer, mail: Mail, signal: AbortSignal): Promise<Delivery> {
  const transport = createTransport(await connectionTo(server));
  let hasBegun = false;
  // The message is first read when the server has been reached, and has accepted the password.
  transport.use('stream', ({ message }, next) => {
    message.processFunc((stream) => {
      hasBegun = true;
      return stream;
    });
    next();
  });
  try {
    const headers = inRehearsal() ? { [REHEARSAL_HEADER]: '1' } : undefined;
    const { accepted, rejectedErrors } = await transport.sendMail({ ...mail, headers, signal });
    const refused = rejectedErrors?.map(({ recipient = '', response = '' }: SmtpError) => ({
      address: recipient,
      reason: response,
    }));
    return { sentTo: accepted, ...(refused && { refused }) };
  } catch (error) {
    throw explain(error as SmtpError, server, hasBegun);
  }
}

/** Under a guard, it connects to the address that was checked, and expects the certificate of the named host. */
async function connectionTo(
  server: MailServer,
): Promise<Omit<MailServer, 'guard'> & { servername?: string }> {
  const { guard, ...connection } = server;
  if (!guard) return connection;
  const address = await checkedAddress(server.host, guard).catch((error: SmtpError) => {
    throw error instanceof EnsayoError ? error : explain(error, server, false);
  });
  return { ...connection, host: address, ...(!isIP(server.host) && { servername: server.host }) };
}

function explain(error: SmtpError, { host, port }: MailServer, hasBegun: boolean): Error {
  const { code, response, responseCode, rejectedErrors } = error;
  if (rejectedErrors) {
    const refusals = rejectedErrors.map(({ recipient: address = '', response: said = '' }) =>
      reason('builtins.refusedRecipient', { address, said: theirWords(said) }),
    );
    return failure('builtins.recipientsRefused', { refusals });
  }
  if (code === 'EAUTH' || responseCode === 530) {
    return failure('builtins.mailSignIn', { cause: causeOf(response ?? error) });
  }
  if (!hasBegun) {
    return cannotReach('builtins.mailServerUnreachable', {
      address: `${host}:${port}`,
      cause: causeOf(error),
    });
  }
  if (responseCode || code === 'EMESSAGE') return failure('builtins.mailNotSent', { cause: causeOf(error) });
  return withLostAnswer(failure('builtins.mailConnectionLost', { cause: causeOf(error) }));
}
