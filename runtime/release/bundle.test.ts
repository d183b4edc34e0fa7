import { expect, test } from '@jest/globals';
import { pack, unpack } from './bundle.js';

const files = new Map([
  ['index.js', Buffer.from('a\nb')],
  ['a/b c.bin', Buffer.from([0, 10, 255])],
  ['empty', Buffer.of()],
]);
const bundle = pack(files);

test('the same files give the same bytes, in any order', () => {
  expect(pack(new Map([...files].reverse()))).toEqual(bundle);
  expect(unpack(bundle)).toEqual(files);
});

test('a changed or cut bundle is refused, or is the one way to write other files', () => {
  const variants = [...bundle.keys()].flatMap((at) => [
    bundle.subarray(0, at),
    ...[...'0 ,]"./\n'].map((sign) => Buffer.from(bundle).fill(sign, at, at + 1)),
  ]);
  const twice = Buffer.from('[["index.js",1],["index.js",1]]\nab');
  const outcomes = [...variants, twice, Buffer.concat([bundle, bundle])].map((bytes) => {
    try {
      return pack(unpack(bytes)).equals(bytes) ? 'read' : 'misread';
    } catch (error) {
      return error.code;
    }
  });
  expect(new Set(outcomes)).toEqual(new Set(['read', 'bad-bundle']));
});
