import { isToolError, type Tools } from '../../../core/index.js';
import { wholeFile, type Finding } from '../../hotpocket/index.js';
import type { PreflightRequest } from '../tools/check-deployment.js';
import type { Sources } from './sources.js';

const TOOL = 'check_determinism';

export interface DeterminismReport {
  wasChecked: boolean;
  findings: Finding[];
  unread?: string[];
}

const notChecked = (why: string, fix: string): Finding => ({
  ...wholeFile('(project)'),
  rule: 'determinism-not-checked',
  severity: 'medium',
  why,
  fix,
});

const notMade = (reason: string, fix: string): DeterminismReport => ({
  wasChecked: false,
  findings: [notChecked(`The determinism check was not made: ${reason}`, fix)],
});

export async function checkDeterminism(
  { files, dir }: PreflightRequest,
  { entry, absence }: Sources,
  { tools, signal }: { tools: Tools; signal: AbortSignal },
): Promise<DeterminismReport> {
  if (!tools.has(TOOL)) {
    return notMade('the determinism plugin is not loaded.', 'Start without --without determinism.');
  }
  if (absence) return notMade(absence.reason, absence.fix);
  try {
    const { findings, unread } = await tools.call<Omit<DeterminismReport, 'wasChecked'>>(
      TOOL,
      { files, dir, entry },
      { signal },
    );
    const gaps = (unread ?? []).map((text) =>
      notChecked(
        `Not all of the code was checked. ${text}`,
        'Add the file, or correct the import.',
      ),
    );
    const serious = findings.filter(({ severity }) => severity !== 'low');
    return { wasChecked: gaps.length === 0, findings: [...serious, ...gaps], unread };
  } catch (error) {
    signal.throwIfAborted();
    if (!isToolError(error)) throw error;
    return notMade(error.message, error.hint ?? `Run ${TOOL} by itself.`);
  }
}
