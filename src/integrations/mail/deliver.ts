/** Hands one message to a mail server, once: a second try could deliver it twice. */
import { isIP } from 'node:net';
import { createTransport } from 'nodemailer';
import { withLostAnswer } from '../../context/lost-answer.ts';
import { inRehearsal, REHEARSAL_HEADER } from '../../context/rehearsal.ts';
import { EnsayoError } from '../../definitions/errors.ts';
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
  refused?: Refusal[];
}

interface Refusal {
  address: string;
  reason: string;
}

interface SmtpError extends Error {
  code?: string;
  response?: string;
  responseCode?: number;
  recipient?: string;
  rejectedErrors?: SmtpError[];
}

/** Mail that some recipients got is no failure, for the model would then send it to them again. */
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
    return { sentTo: accepted, ...(rejectedErrors && { refused: rejectedErrors.map(asRefusal) }) };
  } catch (error) {
    throw explain(error as SmtpError, server, hasBegun);
  }
}

/** Under a guard, it is made to the address that was checked. The certificate is still the named host's. */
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

const asRefusal = ({ recipient = '', response = '' }: SmtpError): Refusal => ({
  address: recipient,
  reason: response,
});

function explain(error: SmtpError, { host, port }: MailServer, hasBegun: boolean): Error {
  const { code, message, response, responseCode, rejectedErrors } = error;
  if (rejectedErrors) {
    const refusals = rejectedErrors.map(asRefusal).map(({ address, reason }) => `${address} (${reason})`);
    return new Error(`"send_email" sent nothing. The mail server refused ${refusals.join(', ')}.`);
  }
  if (code === 'EAUTH' || responseCode === 530) {
    return new Error(
      `"send_email" could not sign in: ${response ?? message}. Check the settings "user" and "password".`,
    );
  }
  if (!hasBegun) {
    return new EnsayoError(
      'unreachable',
      `"send_email" could not reach the mail server at ${host}:${port}: ${message}.`,
    );
  }
  if (responseCode || code === 'EMESSAGE') return new Error(`"send_email" sent nothing. ${message}.`);
  return withLostAnswer(
    new Error(
      `"send_email" lost its connection (${message}). The mail may have been sent: do not send it again.`,
    ),
  );
}
