import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { clip, decodeText } from './index.js';

const TEXT = '// one\r\n// Zoë 🌍\r\n';
const utf16 = (text) => Buffer.from(text, 'utf16le');

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark', Buffer.from(`\uFEFF${TEXT}`)],
  ['UTF-16LE with a mark', utf16(`\uFEFF${TEXT}`)],
  ['UTF-16BE with a mark', utf16(`\uFEFF${TEXT}`).swap16()],
])('decodes %s', (_, bytes) => expect(decodeText(bytes, 'a.js')).toBe(TEXT));

test.each([
  ['Windows-1252', Buffer.from('one\nZoë\n', 'latin1'), /^a\.js is not UTF-8 .*line 2 .*1252/],
  ['a cut character', Buffer.from('🌍').subarray(0, 3), /line 1 .*cut off/],
  ['UTF-16 cut at an odd byte', utf16('\uFEFFab').subarray(0, 5), /not UTF-16LE/],
  ['UTF-16LE with no mark', utf16('{}'), /byte order mark/],
  ['UTF-16BE with no mark', utf16('{}').swap16(), /byte order mark/],
  ['UTF-32', Buffer.from('fffe00007b000000', 'hex'), /UTF-32/],
])('refuses %s', (_, bytes, message) => expect(() => decodeText(bytes, 'a.js')).toThrow(message));

test('source code is read as Node reads it', () => {
  expect(decodeText(Buffer.from('// Zoë', 'latin1'), 'a.js', { lossy: true })).toBe('// Zo\uFFFD');
});

test('whatever is decoded encodes back to the same bytes', () => {
  const isLossless = (tail) => {
    const bytes = Buffer.concat([Buffer.from('{"'), tail]);
    try {
      return Buffer.from(decodeText(bytes, 'a.json')).equals(bytes);
    } catch (error) {
      return error.code === 'INVALID_FILE';
    }
  };
  fc.assert(fc.property(fc.uint8Array({ maxLength: 4 }), isLossless), { seed: 1, numRuns: 500 });
});

test('clips only what is too long', () => {
  expect([clip('abc', 3), clip('abcd', 3)]).toEqual(['abc', 'ab…']);
});
