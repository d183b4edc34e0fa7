import { createHash } from 'node:crypto';
import path from 'node:path';
import { messageOf, type Workspace } from '../../../core/index.js';
import type { FuzzReport } from '../search/schema.js';

/** Writes a find under a name made from its content, so that no file is ever replaced. */
export function saveFind(
  report: FuzzReport,
  workspace: Workspace,
  dir: string,
): FuzzReport & { written?: string[] } {
  if (!report.scenario) return report;
  const text = `${JSON.stringify(report.scenario, null, 2)}\n`;
  const digest = createHash('sha256').update(text).digest('hex').slice(0, 8);
  const file = `scenarios/${report.verdict}-${digest}.json`;
  try {
    if (!workspace.kindOf(path.join(dir, file))) workspace.write(dir, { [file]: text });
    return { ...report, written: [file] };
  } catch (error) {
    // The find is in the result too, and is worth more than the failure.
    return { ...report, summary: `${report.summary} It was not saved: ${messageOf(error)}` };
  }
}
