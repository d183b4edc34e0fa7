import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { layOutInputs, splitOutputs } from './protocol.js';

const messages = fc.array(
  fc.uint8Array({ maxLength: 9000, size: 'max' }).map((bytes) => Buffer.from(bytes)),
  { maxLength: 4 },
);
const options = { seed: 1, numRuns: 30 };

test('each input is found at its span, on a multiple of 4096', () => {
  const check = (inputs) => {
    const { content, spans } = layOutInputs([{ inputs: inputs.map((bytes) => ({ bytes })) }]);
    expect(spans[0].filter(([offset]) => offset % 4096 !== 0)).toEqual([]);
    return spans[0].every(([offset, size], index) =>
      content.subarray(offset, offset + size).equals(inputs[index]),
    );
  };
  fc.assert(fc.property(messages, check), options);
});

test('outputs are split as they were framed, and a cut one is dropped', () => {
  const frame = (bytes) =>
    Buffer.concat([Buffer.from([0, 0, bytes.length >> 8, bytes.length & 255]), bytes]);
  const hex = (list) => list.map((bytes) => bytes.toString('hex'));
  const check = (sent) => {
    const stream = Buffer.concat(sent.map(frame));
    expect(hex(splitOutputs(stream))).toEqual(hex(sent));
    expect(hex(splitOutputs(stream.subarray(0, -1)))).toEqual(hex(sent.slice(0, -1)));
  };
  fc.assert(fc.property(messages, check), options);
});
