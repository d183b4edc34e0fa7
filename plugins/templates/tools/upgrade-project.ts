import { defineTool, WORKSPACE, z } from '../../../core/index.js';
import { RUNTIME_FOLDER } from '../../hotpocket/index.js';
import { TEMPLATES } from '../template.js';
import { UPGRADES } from '../../hotpocket/index.js';

const MAX_BRIEF_DIFF_CHARS = 4000;

const output = z.object({
  summary: z.string(),
  changed: z.array(z.string()).describe('Added, replaced or removed'),
  kept: z.array(z.string()).describe('Edited by the builder, so left as they are'),
  diff: z.string().optional().describe('With dryRun'),
  notes: z.array(z.string()),
});
export type UpgradeOutput = z.infer<typeof output>;

export const upgradeProject = defineTool({
  name: 'upgrade_project',
  description:
    'Move a generated project to the current runtime. Never overwrites an edited file. ' +
    'Call it with dryRun first, to see the diff.',
  examples: ['upgrade my project', 'update the runtime', 'move my dApp to the latest runtime'],
  input: z.object({
    dir: z.string().describe("The project's folder"),
    dryRun: z.boolean().optional().describe('Give the diff, and write nothing'),
  }),
  output,
  annotations: { title: 'Upgrade a project', readOnlyHint: true, openWorldHint: false },
  withFolders: { readOnlyHint: false, destructiveHint: true, idempotentHint: true },
  brief({ summary, diff, ...rest }, { cut }) {
    if (diff === undefined) return { summary, ...rest };
    const isLong = diff.length > MAX_BRIEF_DIFF_CHARS;
    if (isLong) cut.count('diff', diff.split('\n').length);
    const next = 'Call this without dryRun to write it.';
    return { summary, next, ...rest, diff: isLong ? undefined : diff };
  },
  inject: { templates: TEMPLATES, parts: UPGRADES, workspace: WORKSPACE },
  async handler({ dir, dryRun }, { templates, parts, workspace }) {
    const { planUpgrade, isInRuntime } = await import('../upgrade/plan.js');
    const plan = await planUpgrade(await workspace.open({ dir }), templates, parts);
    const { version, write, remove, kept, notes } = plan;
    const names = [...Object.keys(write), ...remove].sort();
    const changed = [...new Set(names.map((file) => (isInRuntime(file) ? RUNTIME_FOLDER : file)))];
    if (changed.length === 0) {
      return {
        summary: `The project is on the current runtime, ${version}.`,
        changed,
        kept,
        notes: [],
      };
    }
    const move = `to the current runtime, ${version}`;
    if (dryRun) {
      const { diffOf } = await import('../upgrade/diff.js');
      const summary = `The project would move ${move}. Nothing was written.`;
      return { summary, changed, kept, diff: diffOf(plan), notes };
    }
    workspace.write(dir, write, { overwrite: true });
    workspace.remove(dir, remove);
    const next =
      'Run npm install, npm test and npm run build. Saved state is migrated in the first ledger ' +
      'that the new bundle runs; the old one may not read it afterwards, so keep a backup.';
    return { summary: `Moved the project ${move}.`, changed, kept, notes: [...notes, next] };
  },
});
