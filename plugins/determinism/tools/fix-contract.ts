import {
  defineTask,
  defineTool,
  plainPath,
  TOOLS,
  WORKERS,
  WORKSPACE,
} from '../../../core/index.js';
import { describeCounts } from '../../hotpocket/index.js';
import { API_RULES } from '../api-rules/extension-point.js';
import type { Fixes } from '../fixes/fix.js';
import { SEARCH_TOOL, Simulation } from '../fixes/simulate.js';
import { RULES } from '../rule.js';
import {
  CHECK_TIMEOUT_MS,
  fixInputSchema,
  fixOutputSchema,
  type FixInput,
  type FixOutput,
} from '../schemas.js';
import { briefFix } from './brief.js';

export const fixTask = defineTask({
  name: 'determinism.fix',
  inject: { rules: RULES, apiRules: API_RULES, workspace: WORKSPACE },
  handler: async (input: FixInput, options) =>
    (await import('../fixes/fix.js')).fix(input, options),
});

function summarise(
  { files, fixed, suggested, remaining, unread }: Fixes,
  simulation: FixOutput['simulation'],
): string {
  const count = Object.keys(files).length;
  return [
    count > 0
      ? `Fixed ${fixed.length} finding(s) in ${count} file(s), and checked again.`
      : 'Nothing was changed.',
    remaining.length > 0 && `Remaining: ${describeCounts(remaining).replace(', 0 low', '')}.`,
    suggested.length > 0 &&
      `${suggested.length} of them can be fixed with unsafe: read each one's fix first.`,
    unread && 'Some code could not be read, so the check is incomplete.',
    simulation?.replay &&
      `The input that had ${simulation.before} now gives: ${simulation.replay}.`,
    simulation && `A new search gives: ${simulation.search}.`,
    count > 0 && !simulation && 'The contract was not run.',
  ]
    .filter(Boolean)
    .join(' ');
}

export const fixContract = defineTool({
  name: 'fix_contract',
  description:
    'Fix what the checkers find: the clock, ids, local time, unawaited sends, NPL order and more. ' +
    'Keeps only edits that remove their finding, and never makes a secret from ledger data. With ' +
    'dir it writes the files. If the simulator is loaded, it also runs the contract before and after.',
  examples: [
    'fix it',
    'fix the findings',
    'repair the contract automatically',
    'apply the suggested fixes',
  ],
  input: fixInputSchema,
  output: fixOutputSchema,
  unmasked: ['files'],
  annotations: { title: 'Fix a contract', readOnlyHint: true, openWorldHint: false },
  withFolders: { readOnlyHint: false, destructiveHint: true, idempotentHint: true },
  calls: [SEARCH_TOOL],
  brief: briefFix,
  inject: { tools: TOOLS, workers: WORKERS, workspace: WORKSPACE },
  timeoutMs: 6 * CHECK_TIMEOUT_MS,
  async handler(input, { tools, workers, workspace, signal, progress }) {
    const { dir, files, dryRun } = input;
    progress({ progress: 0, total: 3, message: 'Finding the fixes' });
    const fixes = await workers.run(fixTask, input, { signal });
    const isChanged = Object.keys(fixes.files).length > 0;
    // A folder can be run only as it is on disk.
    const isSimulated = isChanged && tools.has(SEARCH_TOOL) && !(dir && dryRun);
    const simulator = isSimulated ? new Simulation(tools, signal, fixes.entry) : undefined;

    if (simulator) progress({ progress: 1, total: 3, message: 'Running the contract as it was' });
    const before = await simulator?.search({ dir, files });
    if (dir && isChanged && !dryRun) workspace.write(dir, fixes.files, { overwrite: true });
    const sent = Object.entries(files ?? {}).map(([file, text]) => [plainPath(file), text]);
    const after = dir ? { dir } : { files: { ...Object.fromEntries(sent), ...fixes.files } };
    if (before) progress({ progress: 2, total: 3, message: 'Running the fixed contract' });
    const simulation = before && (await simulator?.verify(after, before));

    const agreed = simulation?.search === 'agreed' && (simulation.replay ?? 'agreed') === 'agreed';
    const verified = agreed ? ('simulated' as const) : ('checked' as const);
    return { summary: summarise(fixes, simulation), ...fixes, verified, simulation };
  },
});
