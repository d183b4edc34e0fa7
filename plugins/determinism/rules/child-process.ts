import { defineRule } from '../rule.js';
import { calls } from './sources.js';

export const childProcess = defineRule({
  id: 'child-process',
  severity: 'high',
  why: "{{source}} runs code that cannot be checked, with this host's programs, clock and speed.",
  fix: 'Do the work in the contract itself, or settle the result in an NPL vote.',
  sources: calls(
    [
      'child_process.{exec,execFile,spawn}{,Sync}',
      '{child_process,cluster}.fork',
      'worker_threads.Worker',
      '{execa,execa.execa,execa.execaSync,execa.sync,shelljs.exec}',
    ],
    { mayFail: true },
  ),
});
