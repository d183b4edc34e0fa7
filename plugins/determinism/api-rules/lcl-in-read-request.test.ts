import { testRule } from '../testing.js';
import { lclInReadRequest } from './lcl-in-read-request.js';

testRule(lclInReadRequest, {
  valid: [
    { name: 'guarded', body: 'if (!ctx.readonly) await user.send({ next: ctx.lclSeqNo + 1 });' },
    {
      name: 'a fallback',
      body: 'const ledger = ctx.lclSeqNo ?? 7;\nawait user.send({ next: ledger + 1 });',
    },
    {
      name: 'part of a change, which a read request cannot make',
      body: 'const db = {};\nif (user.inputs.length) { db.due = ctx.timestamp + 9; await user.send(db); }',
    },
    { name: 'only logged', body: 'console.log(`round ${ctx.lclSeqNo}`);' },
    {
      name: 'taken early, and used only in consensus',
      body: 'const { lclHash, readonly } = ctx;\nif (!readonly) await user.send(lclHash.slice(0, 8));',
    },
    {
      name: 'a field of an input',
      body: 'await user.send({ next: JSON.parse("{}").timestamp + 1 });',
    },
  ],
  invalid: [
    {
      name: 'a deadline',
      body: 'await user.send({ isOpen: ctx.lclSeqNo < 9 });',
      findings: [{ line: 1, severity: 'low', why: /lclSeqNo is undefined/ }],
    },
    {
      name: 'through a parameter',
      body: 'const isOpen = (now) => now < 9;\nawait user.send({ open: isOpen(ctx.timestamp) });',
      findings: [{ line: 2, sinkLine: 1, why: /timestamp is 0/ }],
    },
    {
      name: 'destructured',
      body: 'const { lclHash } = ctx;\nlclHash.slice(0, 8);',
      findings: [{ line: 1, sinkLine: 2 }],
    },
    {
      name: 'sent',
      body: 'if (ctx.readonly) await user.send({ status: { ledger: ctx.lclSeqNo } });',
      findings: [{ line: 1, severity: 'medium' }],
    },
    {
      name: 'in a helper that code for read requests calls too',
      body: 'const isOpen = () => ctx.lclSeqNo < 9;\nif (ctx.readonly) await user.send({ open: isOpen() }); else isOpen();',
      findings: [{ line: 1, severity: 'medium' }],
    },
  ],
});
