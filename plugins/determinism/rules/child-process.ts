import { defineRule, type SourceUse } from '../rule.js';
import { calls } from './sources.js';

const RUNNERS = [
  'child_process.{exec,execFile,spawn}{,Sync}',
  '{child_process,cluster}.fork',
  'worker_threads.Worker',
  '{execa,execa.execa,execa.execaSync,execa.sync,shelljs.exec}',
];

/** One of a few programs that only print, with no redirection and no second command. */
const PRINTS =
  /^(\/[\w/]+\/)?(cat|date|df|du|echo|free|hostname|id|ls|nproc|ps|pwd|uname|uptime|wc|whoami|\w+sum)( [^>;&|`$\n\0]*)?$/;

function onlyPrints({ args: [command] }: SourceUse): boolean {
  return !!command?.strings.length && command.strings.every((text) => PRINTS.test(text));
}

/** Node, left running in the root folder with no input or output: the state is out of its way. */
function isSetApart({ args: [program, , options] }: SourceUse): boolean {
  const is = (name: string, text: string): boolean =>
    !!options && !options.option(name).mayBeMissing && options.option(name).strings.join() === text;
  return !!program?.names.includes('process.execPath') && is('cwd', '/') && is('stdio', 'ignore');
}

export const childProcess = defineRule({
  id: 'child-process',
  severity: 'high',
  why: "{{source}} runs code that cannot be checked, with this host's programs, clock and speed.",
  fix: 'Do the work in the contract itself, or have its result submitted as a signed input.',
  sources: [
    {
      hazard: 'volatile-shell',
      why: 'The shell computes {{source}} on each node by itself.',
      fix: 'Put an agreed value into the command, such as ctx.lclSeqNo, or write under ../.',
    },
    ...calls(RUNNERS, { mayFail: true, when: onlyPrints }),
    ...calls(['child_process.spawn'], { mayFail: true, when: isSetApart }),
    ...calls(RUNNERS, { mayFail: true, mayWrite: true }),
  ],
});
