import path from 'node:path';
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { relativePath, type Tools, type Workspace } from '../../../../core/index.js';
import { maskSecrets } from '../../../../secrets/index.js';
import type { FixOutput } from '../../schemas.js';
import type { CheckFlags } from '../check.js';
import type { Target } from './find-contracts.js';

export interface FixReport {
  /** What was done, a line each. */
  lines: string[];
  /** Only in a dry run. */
  diff: string;
  leavesHigh: boolean;
}

export async function fixTargets(
  targets: readonly Target[],
  { unsafe, dryRun }: CheckFlags,
  { tools, workspace, signal }: { tools: Tools; workspace: Workspace; signal: AbortSignal },
): Promise<FixReport> {
  const report: FixReport = { lines: [], diff: '', leavesHigh: false };
  for (const { dir, entry } of targets) {
    const shown = (file: string): string => relativePath('.', path.resolve(dir, file));
    const result = await tools.call<FixOutput>(
      'fix_contract',
      { dir, entry, unsafe, dryRun },
      { signal },
    );
    const summary = result.summary.replace('with unsafe', 'with --unsafe');
    report.lines.push(
      ...result.fixed.map(
        ({ file, line, rule, editTitle }) =>
          `${dryRun ? 'would fix' : 'fixed'}  ${rule}  ${shown(file)}:${line}  ${editTitle}`,
      ),
      `${shown(entry ?? '.') || '.'}: ${dryRun ? summary.replace(/^Fixed(.*?), and checked again/, 'Would fix$1') : summary}`,
    );
    report.leavesHigh ||= result.remaining.some(({ severity }) => severity === 'high');

    const folder = await workspace.open({ dir });
    for (const [file, text] of dryRun ? Object.entries(result.files) : []) {
      const [old, now] = [maskSecrets(folder.read(file)?.toString() ?? ''), maskSecrets(text)];
      const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
      report.diff += createTwoFilesPatch(
        `a/${shown(file)}`,
        `b/${shown(file)}`,
        old,
        now,
        undefined,
        undefined,
        options,
      );
    }
  }
  return report;
}
