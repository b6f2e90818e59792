/** The guard as a pure function: nothing here opens a connection or asks a name server. */
import { expect, test } from 'vitest';
import { checkHost } from './guard.ts';

const check = (host, { allow = [], answers = [] } = {}) =>
  checkHost(new URL(`http://${host}/`), { allow, remedy: 'Ask.' }, async () =>
    answers.map((address) => ({ address, family: address.includes(':') ? 6 : 4 })),
  );

const words = (text) => text.trim().split(/\s+/);

test.each(
  words(`
    127.0.0.1 127.255.255.254 127.1 2130706433 0x7f000001 0177.0.0.1 127.0.0.1. ①②⑦.0.0.1 %31%32%37.0.0.1 0 0.0.0.0
    shop.example@127.0.0.1 10.0.0.1 172.16.0.0 172.31.255.255 192.168.1.1 169.254.169.254 100.64.0.1 100.100.100.200
    168.63.129.16 192.0.0.192 198.18.0.1 203.0.113.5 224.0.0.1 240.0.0.1 255.255.255.255
    [::] [::1] [0:0:0:0:0:0:0:1] [::ffff:127.0.0.1] [::FFFF:a9fe:a9fe] [::127.0.0.1] [::ffff:0:10.0.0.1]
    [64:ff9b::10.0.0.1] [64:ff9b:1::1] [2002:7f00:1::] [2001::1] [2001:db8::1] [fc00::1] [fd00:ec2::254] [fe80::1]
    [fec0::1] [ff02::1] [100::1]`),
)('%s is refused', async (host) => {
  await expect(check(host)).rejects.toThrow('is a private or reserved address, so it is refused. Ask.');
});

test.each(
  words(`
    1.1.1.1 9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 223.255.255.255
    [2606:4700::1111] [2001:4860::1] [::ffff:1.1.1.1] [64:ff9b::1.1.1.1]`),
)('%s is public', async (host) => {
  expect(await check(host)).toBeUndefined();
});

test.each(['10.0.0.1', '::1', '::ffff:192.168.0.1', 'fe80::1%eth0'])(
  'a name that leads to %s is refused',
  async (address) => {
    await expect(check('shop.example', { answers: [address] })).rejects.toThrow(
      '"shop.example" leads to a private',
    );
  },
);

test('of the addresses of a name, only the public and the allowed ones are kept', async () => {
  const kept = await check('shop.example', {
    allow: ['10.0.0.2'],
    answers: ['10.0.0.1', '1.1.1.1', '10.0.0.2'],
  });
  expect(kept.map(({ address }) => address)).toEqual(['1.1.1.1', '10.0.0.2']);
});

test.each([
  ['Wiki.Internal', 'wiki.internal.:8080'],
  ['10.0.0.5', '[::ffff:10.0.0.5]:81'],
  ['::1', '[0::1]'],
  ['[FD00::1]', '[fd00::1]'],
])('allowing %s lets %s through', async (entry, host) => {
  expect(await check(host, { allow: [entry] })).toBeUndefined();
});

test.each([
  ['wiki.internal', 'a.wiki.internal'],
  ['wiki.internal', 'wiki.internal.shop.example'],
  ['wiki.internal', '10.0.0.5'],
  ['10.0.0.5', '10.0.0.50'],
  ['', '10.0.0.5'],
])('allowing "%s" does not let %s through', async (entry, host) => {
  await expect(check(host, { allow: [entry], answers: ['10.0.0.5'] })).rejects.toThrow('refused');
});
