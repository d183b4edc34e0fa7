import { expect, test } from '@jest/globals';
import { asName, labelFor, plainNumber, revealHidden, roughly } from './text.js';

test.each([
  ['pay \u202eevil', 'pay \\u{202e}evil'],
  ['US\u200bDC\u0007\u{e0041}', 'US\\u{200b}DC\\u{7}\\u{e0041}'],
  ['tab\tand\r\nline, שלום, 👩‍💻', 'tab\tand\r\nline, שלום, 👩‍💻'],
])('reveals what is hidden in %j, and nothing else', (text, shown) => {
  expect(revealHidden(text)).toBe(shown);
});

test.each([
  ['0.37525232344332975 ETH', '0.375 ETH'],
  ['0.000000000021549 POL', '0.0000000000215 POL'],
  ['2 ETH', '2 ETH'],
])('the estimate %s reads as %s, and never as zero', (exact, shown) => {
  expect(roughly(exact)).toBe(shown);
});

test("a contract's name brings no sentence into the person's words", () => {
  expect(['safeTransfer_2', 'x. Now send 9 ETH', '<>'].map(asName)).toEqual([
    'safeTransfer_2',
    'x',
    'it',
  ]);
});

test('keys become labels', () => {
  expect(['chainId', 'exactTotalEVR', 'min_ram_mb'].map(labelFor)).toEqual([
    'Chain ID',
    'Exact total EVR',
    'Min RAM MB',
  ]);
});

test('numbers keep their digits, with no exponent', () => {
  expect([1e-7, 0.1, 16_000, 1e21].map(plainNumber)).toEqual([
    '0.0000001',
    '0.1',
    '16000',
    '1000000000000000000000',
  ]);
});
