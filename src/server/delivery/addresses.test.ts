import { expect, test } from 'vitest';
import { readSettings } from '../settings.ts';
import { isAllowed } from './addresses.ts';

const PRIVATE = `127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.1 100.64.0.1 198.18.0.1 224.0.0.1
  255.255.255.255 :: ::1 fe80::1 fd00::1 fec0::1 ::ffff:10.0.0.1 ::a00:1 64:ff9b::a00:1 2002:a00:1:: 2001::1`;

test.each(PRIVATE.split(/\s+/))('%s is private', (address) => expect(isAllowed(address, [])).toBe(false));

test.each(['93.184.215.14', '::ffff:93.184.215.14', '2606:2800::1'])('%s is public', (address) =>
  expect(isAllowed(address, [])).toBe(true),
);

test('the operator allows only what they list', () => {
  const ranges = readSettings({
    COUNTERSIGN_ALLOW_PRIVATE_WEBHOOKS: ' 10.1.0.0/16, ::1 ',
  }).ALLOW_PRIVATE_WEBHOOKS;
  const addresses = ['10.1.2.3', '::ffff:10.1.2.3', '::1', '10.2.0.1', '127.0.0.1'];
  expect(addresses.map((address) => isAllowed(address, ranges))).toEqual([true, true, true, false, false]);
});
