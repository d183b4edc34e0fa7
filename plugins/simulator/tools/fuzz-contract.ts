import { defineTool, TOOLS, WORKSPACE, z } from '../../../core/index.js';
import { dirField, OUTSIDE_SERVICES, writtenField } from '../../hotpocket/index.js';
import type { SearchProgress } from '../cluster/types.js';
import { MAX_SEARCH_SECONDS } from '../limits.js';
import { fuzzReportSchema, searchFields } from '../search/schema.js';
import { SETTINGS } from '../settings.js';
import { TURNS } from '../turns.js';
import { briefSearch } from './brief.js';
import { checkerIn } from './checker.js';
import { saveFind } from './save-find.js';

const MAX_PROBLEMS_IN_BRIEF = 8;

function describe({ ledgers, seconds, coverage, secondsLeft }: SearchProgress): string {
  const rate = Math.round(ledgers / seconds);
  const lines = `${coverage.covered} of ${coverage.total} lines`;
  return `${ledgers} rounds, ${rate} a second; ${lines}; ${Math.ceil(secondsLeft)} s left`;
}

export const fuzzContract = defineTool({
  name: 'fuzz_contract',
  description:
    'Search for inputs that fork a HotPocket contract or break the rules in its invariants.js, ' +
    'with no scenario needed. Gives the shortest sequence as a scenario, the cause with its line, ' +
    'and line coverage. Runs the code on this machine, with the network and child processes blocked.',
  examples: [
    'fuzz it',
    'fuzz the contract for 60 seconds',
    'find an input that forks the dApp',
    'search for inputs that break the invariants',
  ],
  input: z.object({
    files: z.record(z.string(), z.string()).optional().describe('Relative path to text'),
    dir: dirField,
    ...searchFields,
    save: z.boolean().default(true).describe('With dir, write a find to a new file in scenarios/'),
    detail: z.enum(['brief', 'full']).default('brief').describe('full lists every problem'),
  }),
  output: fuzzReportSchema.extend({ written: writtenField }),
  unmasked: ['scenario'],
  annotations: { readOnlyHint: false, destructiveHint: false, openWorldHint: false },
  brief: briefSearch,
  inject: {
    settings: SETTINGS,
    turns: TURNS,
    workspace: WORKSPACE,
    tools: TOOLS,
    outside: OUTSIDE_SERVICES,
  },
  timeoutMs: (MAX_SEARCH_SECONDS + 600) * 1000,
  async handler(
    { dir, files, detail, save, ...input },
    { settings, turns, workspace, tools, outside, signal, progress },
  ) {
    const { fuzz } = await import('../search/fuzz.js');
    const source = dir === undefined ? { files } : { folder: await workspace.open({ dir, files }) };
    const checker = checkerIn({ tools, workspace }, { dir, files }, signal);
    const onProgress = (update: SearchProgress): void =>
      progress({
        progress: update.seconds,
        total: update.seconds + update.secondsLeft,
        message: describe(update),
      });
    const found = await turns.take(() =>
      fuzz({ ...input, ...source, ...settings, outside, checker, signal, onProgress }),
    );
    const report = dir && save ? saveFind(found, workspace, dir) : found;
    if (dir || detail === 'full') return report;
    return { ...report, problems: report.problems.slice(0, MAX_PROBLEMS_IN_BRIEF) };
  },
});
