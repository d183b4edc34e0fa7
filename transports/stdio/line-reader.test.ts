import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { LineReader } from './line-reader.js';

test('the lines do not depend on where the chunks are cut', () => {
  const line = fc
    .string({ unit: 'grapheme', maxLength: 30 })
    .map((text) => `.${text.replaceAll('\n', '')}`);
  fc.assert(
    fc.property(fc.array(line), fc.integer({ min: 1, max: 50 }), (lines, chunkSize) => {
      const seen = [];
      const reader = new LineReader(40, {
        line: (bytes) => seen.push(String(bytes)),
        overflow: () => seen.push('too long'),
      });
      const bytes = Buffer.from(lines.join('\n'));
      for (let at = 0; at < bytes.length; at += chunkSize)
        reader.push(bytes.subarray(at, at + chunkSize));
      reader.flush();
      expect(seen).toEqual(lines.map((text) => (Buffer.byteLength(text) > 40 ? 'too long' : text)));
    }),
    { seed: 1 },
  );
});
