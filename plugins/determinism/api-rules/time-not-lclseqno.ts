import { defineRule } from '../rule.js';
import { CLOCKS } from '../rules/wall-clock-time.js';

export const timeNotLclSeqNo = defineRule({
  id: 'time-not-lclseqno',
  severity: 'high',
  why: "{{source}} is this node's own clock, not the time of the ledger.",
  fix: 'Count time in ledgers with ctx.lclSeqNo, or take the agreed time from ctx.timestamp.',
  listsHarmless: false,
  sources: CLOCKS,
});
