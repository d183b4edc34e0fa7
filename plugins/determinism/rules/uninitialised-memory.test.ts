import { testRule } from '../testing.js';
import { uninitialisedMemory } from './uninitialised-memory.js';

const sending = (size, writes) => ({
  name: `${size} bytes, then ${writes || 'nothing'}`,
  body: `const text = Buffer.from('a'), SIZE = 12, b = Buffer.allocUnsafe(${size}); ${writes}; await user.send(b);`,
});

testRule(uninitialisedMemory, {
  valid: [
    sending(4, 'b.writeUInt32BE(1)'),
    sending('SIZE', 'b.writeBigUInt64BE(1n); b.writeInt32LE(1, 8)'),
    sending(64, 'b.fill(0)'),
    sending(8, 'for (let i = 0; i < 8; i++) b[i] = i'),
    sending('4 + text.length', 'b.writeUInt32BE(1); text.copy(b, 4)'),
    sending(16, "require('fs').readSync(3, b)"),
    {
      name: 'held in a property',
      body: 'const a = {}; a.b = Buffer.allocUnsafe(8); a.b.fill(0); await user.send(a.b);',
    },
    {
      name: 'cut to what was written',
      body: "const b = Buffer.allocUnsafe(8); await user.send(b.subarray(0, b.write('a')));",
    },
    { name: 'filled at once', body: 'await user.send(Buffer.allocUnsafe(8).fill(1));' },
  ],
  invalid: [
    sending(8, ''),
    sending('text.length', ''),
    sending('SIZE', 'b.writeUInt32BE(1)'),
    sending(32, 'b.write(user.publicKey.slice(0, 9))'),
  ].map((each) => ({ ...each, findings: [{ line: 1, severity: 'high' }] })),
});
