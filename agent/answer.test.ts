import { expect, test } from '@jest/globals';
import { readAnswer } from './answer.js';

// The phrasings that do count are in interpreter/fixtures/phrasings.txt.
test.each([
  '',
  'yes?',
  'is it correct',
  'can I confirm',
  'yes but on Base',
  'yes, send 2',
  'yes if the fee is low',
  'yes, later',
  'ok wait',
  'ok thanks',
  'ok, send all',
  'ok I want to deploy',
  'ok, send a transaction',
  'I am not sure',
  'the contract says yes',
  'yesterday',
  'no, use Base',
  'no, send a transaction',
  'constructor',
])('%j is neither a yes nor a no', (message) => {
  expect(readAnswer(message)).toBeUndefined();
});

test.each(['yes no', "ok, don't", 'yes, cancel it', 'do not go ahead', '👍👎'])(
  'a no anywhere in %j wins',
  (message) => expect(readAnswer(message)).toBe('no'),
);

test.each([' YES!!! ', 'yeeess', 'Sì', '👍', 'yes thanks'])('%j is a yes', (message) => {
  expect(readAnswer(message)).toBe('yes');
});
