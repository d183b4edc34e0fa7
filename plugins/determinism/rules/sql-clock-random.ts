import { useLedgerTimeInSql } from '../fixes/sql-time.js';
import { defineRule } from '../rule.js';
import { calls } from './sources.js';

export const sqlClockRandom = defineRule({
  id: 'sql-clock-random',
  severity: 'high',
  why: "SQLite computes {{source}} from this node's own clock or randomness.",
  fix:
    "Bind an agreed value, as in datetime(?, 'unixepoch') with ctx.timestamp / 1000, or one made " +
    'from ctx.lclHash. For a column default, name the column in every INSERT.',
  sources: [{ hazard: 'volatile-sql' }, ...calls('knex{,.knex}().fn.{now,uuid}')],
  mend: useLedgerTimeInSql,
});
