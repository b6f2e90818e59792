import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { onTestFinished } from 'vitest';

export const PASSWORD = 'p@ss/w#rd';

export const refusal = (message, responseCode) => Object.assign(new Error(message), { responseCode });

/** A real SMTP server. It refuses any recipient at gone.example. */
export async function smtpServer(options = {}) {
  const received = [];
  const connections = [];
  const server = new SMTPServer({
    authOptional: true,
    allowInsecureAuth: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 1,
    onConnect: (session, done) => done(void connections.push(session)),
    onAuth: ({ username, password }, _session, done) =>
      password === PASSWORD ? done(null, { user: username }) : done(new Error(`${password} is wrong`)),
    onRcptTo: ({ address }, _session, done) =>
      done(address.endsWith('@gone.example') ? refusal('No such user', 550) : null),
    async onData(stream, { envelope, user, secure }, done) {
      const [head, ...body] = (await text(stream)).split('\r\n\r\n');
      const recipients = envelope.rcptTo.map(({ address }) => address);
      received.push({ recipients, headers: head.split('\r\n'), body: body.join('\r\n\r\n'), user, secure });
      done();
    },
    ...options,
  });
  server.on('error', () => {});
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  const { port } = server.server.address();
  const url = `smtp://127.0.0.1:${port}`;
  return { server, port, url, received, connections };
}
