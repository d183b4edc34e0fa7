import { expect, test } from '@jest/globals';
import { encodeSeed } from 'ripple-address-codec';
import { holdsSecret } from './secrets.js';

const HEX = 'ab'.repeat(32);
const PHRASE = `${'test '.repeat(11)}junk`;

test.each([
  `my private key is 0x${HEX}`,
  `PRIVATE_KEY=${HEX}`,
  `Import this: ${PHRASE.toUpperCase()}.`,
  PHRASE.split(' ')
    .map((word, index) => `${index + 1}. ${word}`)
    .join('\n'),
  `secret ${encodeSeed(new Uint8Array(16).fill(7), 'secp256k1')}`,
  encodeSeed(new Uint8Array(16).fill(7), 'ed25519'),
])('withholds %j', (message) => expect(holdsSecret(message)).toBe(true));

test.each([
  `show the transaction 0x${HEX}`,
  'where is my private key kept?',
  'call setMaximumSupportedTokenAmounts on Jar',
  'Write a token sale where people can buy a ticket, vote on each item and then claim a reward',
])('lets %j through', (message) => expect(holdsSecret(message)).toBe(false));
