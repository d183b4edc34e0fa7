import { defineRule, type SourceUse } from '../rule.js';
import { calls } from './sources.js';

const OPERATION =
  '{readFile,writeFile,appendFile,readdir,opendir,open,stat,lstat,exists,access,' +
  'mkdir,rm,rmdir,unlink,rename,copyFile}';

const LEAVES_STATE = /^\/|(^|\/)\.\.(\/|$)/;
const NAMED_STATE = /(^|[/\0])state/i;

function isNotStateFile({ args }: SourceUse): boolean {
  const { strings = [], names = [] } = args[0] ?? {};
  // In a fragment, the name of a constant such as STATE_FILE is all that is known of it.
  const paths = names.length > 0 ? names : strings;
  const isStateFile = (path: string): boolean => NAMED_STATE.test(path) && !LEAVES_STATE.test(path);
  return paths.length === 0 || !paths.every(isStateFile);
}

export const filesystem = defineRule({
  id: 'filesystem',
  severity: 'high',
  strictSeverity: 'medium',
  why:
    '{{source}} reads outside the state directory, where each node has its own files, or none. ' +
    'Even what the contract wrote there is missing on a node that was down, or that joined later.',
  fix:
    'Keep the file in state and read it by a relative path, or use ctx.getConfig(). ' +
    'What only one node knows must enter as a signed input (a witness report).',
  sources: [
    { hazard: 'private-read' },
    {
      hazard: 'uncertain-path',
      severity: 'medium',
      why: "{{source}} takes a path that may lead out of the state directory, to a node's own files.",
      fix: 'Build the path from a fixed folder in state and a name that you have checked.',
    },
    ...calls(
      [`fs.${OPERATION}{,Sync}`, `fs.promises.${OPERATION}`, 'fs.create{Read,Write}Stream'],
      {
        strict: true,
        when: isNotStateFile,
        why:
          '{{source}} uses a file other than the state file. That cannot split the nodes while ' +
          'the path stays inside the state directory, all of which is agreed.',
        fix: 'Keep the path relative, with no "..".',
      },
    ),
  ],
});
