import { once } from 'node:events';
import { expect, test } from 'vitest';
import { agentThatCalls, rehearse } from '../../../test/agents.ts';
import { folderWith } from '../../../test/cli.ts';
import { PASSWORD, refusal, smtpServer } from '../../../test/mail-server.ts';
import { closedUrl } from '../../../test/servers.ts';
import { builtinTool } from '../../index.ts';
import { codeOrigin } from '../../project/origin.ts';
import { openMailServer } from './server.ts';

const FROM = 'Shop <help@shop.example>';
const MAIL = { to: 'a@buyer.example', subject: 'Your order', body: 'It is on its way.' };

async function mailServer(options) {
  const server = await smtpServer(options);
  const tool = (settings = {}) => builtinTool('send_email', { url: server.url, from: FROM, ...settings });
  return { ...server, tool, send: (mail) => tool().run({ ...MAIL, ...mail }) };
}

test('a mail arrives', async () => {
  const { send, received } = await mailServer();
  const sentTo = ['a@buyer.example', 'b@buyer.example', 'c@shop.example'];
  expect(
    await send({ to: ['a@buyer.example', 'Sales, north <b@buyer.example>'], cc: 'c@shop.example' }),
  ).toEqual({ sentTo });
  expect(received).toMatchObject([{ recipients: sentTo, body: 'It is on its way.\r\n' }]);
  expect(received[0].headers).toEqual(
    expect.arrayContaining([`From: ${FROM}`, 'Subject: Your order', 'Cc: c@shop.example']),
  );
  expect(received[0].headers.join()).not.toContain('Ensayo-Rehearsal');
});

test('arguments in XML can name several recipients', async () => {
  const { tool, received } = await mailServer();
  const input = '<to>["a@buyer.example", "b@buyer.example"]</to><subject>Hi</subject><body>Hello.</body>';
  await agentThatCalls([tool()], [['send_email', input]]).run('Go.');
  expect(received).toMatchObject([{ recipients: ['a@buyer.example', 'b@buyer.example'] }]);
});

test('it signs in, by an address or by separate settings', async () => {
  const { tool, port, received } = await mailServer({ authOptional: false });
  await tool({ url: `smtp://one%40shop:${encodeURIComponent(PASSWORD)}@127.0.0.1:${port}` }).run(MAIL);
  await tool({ url: undefined, host: '127.0.0.1', port, user: 'two', password: PASSWORD }).run(MAIL);
  expect(received.map(({ user }) => user)).toEqual(['one@shop', 'two']);
  await expect(tool().run(MAIL)).rejects.toThrow('Check the settings "user" and "password"');
  await expect(tool({ user: 'two', password: 'not-this-one' }).run(MAIL)).rejects.toThrow(
    '535 [secret] is wrong',
  );
});

test.each([
  ['smtps', { secure: true }],
  ['smtp', { disabledCommands: [] }],
])('%s uses TLS, and checks the certificate unless told not to', async (scheme, options) => {
  const { tool, port, received } = await mailServer(options);
  const url = `${scheme}://127.0.0.1:${port}`;
  await expect(tool({ url }).run(MAIL)).rejects.toThrow(/could not reach.*certificate/);
  await tool({ url: `${url}?tls.rejectUnauthorized=false` }).run(MAIL);
  expect(received).toMatchObject([{ secure: true }]);
});

test('with requireTLS, a server without TLS gets nothing', async () => {
  const { tool, url, received } = await mailServer();
  await expect(tool({ url: `${url}?requireTLS=true` }).run(MAIL)).rejects.toThrow('STARTTLS');
  expect(received).toEqual([]);
});

test.each([
  [{ url: 'smtp://me:word@mail.example' }, { port: 587, secure: false, requireTLS: true }],
  [{ url: 'smtp://me:word@mail.example?requireTLS=false' }, { requireTLS: false }],
  [{ url: 'smtps://[::1]' }, { host: '::1', port: 465, secure: true }],
  [
    { host: 'mail.example', port: '465' },
    { port: 465, secure: true, requireTLS: false },
  ],
])('%j stands for %j', (settings, server) => {
  expect(openMailServer(settings, codeOrigin())).toMatchObject(server);
});

test.each([
  'a@buyer.example\r\nBcc: x@other.example',
  'a@buyer.example, x@other.example',
  'a@buyer.example x@other.example',
  'a@buyer.example <x@other.example>',
  'team: x@other.example;',
  'A\r\nBcc: x <a@buyer.example>',
  'a@buyer.example>\r\nRCPT TO:<x@other.example',
  'nobody',
])('%j is not one recipient', async (address) => {
  const { send, connections } = await mailServer();
  await expect(send({ to: address })).rejects.toThrow('is not one mail address');
  await expect(send({ cc: [address] })).rejects.toThrow('is not one mail address');
  expect(connections).toEqual([]);
});

test('a subject, a body or a further argument adds no header, recipient or second mail', async () => {
  const { send, received } = await mailServer();
  const smuggled = ['\r\n.\r\n', '\n.\n', '\r.\r'].map((end) => `${end}RCPT TO:<x@other.example>`).join('');
  await send({ subject: 'Hi\r\nBcc: x@other.example', body: `Bcc: x@other.example\r\n${smuggled}\r\nEnd` });
  await expect(send({ bcc: 'x@other.example' })).rejects.toThrow('bcc');
  expect(received).toMatchObject([{ recipients: [MAIL.to], body: expect.stringMatching(/End\r\n$/) }]);
  expect(received[0].headers.filter((line) => line.includes('Bcc'))).toEqual([
    'Subject: Hi Bcc: x@other.example',
  ]);
});

test('a refused recipient is reported, and fails the call only if nobody got the mail', async () => {
  const { send, received } = await mailServer();
  expect(await send({ cc: 'b@gone.example' })).toEqual({
    sentTo: [MAIL.to],
    refused: [{ address: 'b@gone.example', reason: '550 No such user' }],
  });
  await expect(send({ to: 'b@gone.example' })).rejects.toThrow('refused b@gone.example (550 No such user)');
  await expect(send({ to: [] })).rejects.toThrow('an address in "to"');
  expect(received).toHaveLength(1);
});

test('a passing failure is not tried again', async () => {
  const onData = (stream, _session, done) => stream.resume().on('end', () => done(refusal('Try later', 451)));
  const { send, connections } = await mailServer({ onData });
  await expect(send()).rejects.toThrow(/sent nothing.*451 Try later/);
  expect(connections).toHaveLength(1);
});

test('a connection that drops after the message says that it may have been sent', async () => {
  const drop = () => [...server.connections][0].close();
  const { send, server, connections } = await mailServer({
    onData: (stream) => stream.resume().on('end', drop),
  });
  await expect(send()).rejects.toThrow(/may have been sent.*effect is unknown/);
  expect(connections).toHaveLength(1);
});

test('a server that is down is named', async () => {
  const tool = builtinTool('send_email', { url: (await closedUrl()).replace('http', 'smtp'), from: FROM });
  await expect(tool.run(MAIL)).rejects.toThrow(/"send_email" could not reach the mail server.*ECONNREFUSED/);
});

test('a stopped call closes its connection, and sends nothing', async () => {
  const [stop, closed] = [new AbortController(), new EventTarget()];
  const { tool, received } = await mailServer({
    onConnect: () => stop.abort(),
    onClose: () => closed.dispatchEvent(new Event('close')),
  });
  const closing = once(closed, 'close');
  await expect(tool().run(MAIL, { signal: stop.signal })).rejects.toThrow('stopped');
  await closing;
  expect(received).toEqual([]);
});

test('in a rehearsal, real mail is marked, simulated mail is not sent, and strict refuses real mail', async () => {
  const { tool, received } = await mailServer();
  const agent = (settings) => agentThatCalls([tool(settings)], [['send_email', MAIL]]);
  await rehearse(agent({ simulation: { type: 'fixed', text: 'Sent.' } }));
  await expect(rehearse(agent(), { strict: true })).rejects.toThrow('send_email');
  expect(received).toEqual([]);
  await rehearse(agent());
  expect(received[0].headers).toContain('Ensayo-Rehearsal: 1');
});

test.each([
  [{ url: 'https://mail.example' }, 'url: Give an address such as smtp://'],
  [{ url: 'smtp://me:12#34@mail.example' }, 'give it as "password"'],
  [{ url: 'smtp://mail.example?sendmail=true' }, 'no option "sendmail"'],
  [{ url: 'smtp://mail.example', port: 25 }, 'either "url", or "host"'],
  [{ port: 'smtp' }, 'port: Give a whole number'],
  [{ from: 'Shop' }, 'from: Give one address'],
])('the settings %j are refused', (settings, message) => {
  expect(() => builtinTool('send_email', settings)).toThrow(message);
});

test('a project file reads the settings from the environment', async () => {
  const { port, received } = await mailServer({ authOptional: false });
  const send_email = {
    host: '127.0.0.1',
    port: '${PORT}',
    user: 'shop',
    password: '${WORD}',
    from: '${SENDER}',
  };
  const { ensayo } = folderWith({ 'ensayo.yaml': { builtins: { send_email } } });
  const env = { PORT: String(port), WORD: PASSWORD, SENDER: FROM };
  expect((await ensayo(['call', 'send_email', JSON.stringify(MAIL)], { env })).code).toBe(0);
  expect(received).toMatchObject([{ user: 'shop' }]);
});
