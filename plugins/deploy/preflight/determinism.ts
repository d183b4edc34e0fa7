import { isToolError, type Tools } from '../../../core/index.js';
import { wholeFile, type Finding } from '../../hotpocket/index.js';
import { isBundlerOutput, isDependency, isInState, normalise, type Project } from './project.js';

const TOOL = 'check_determinism';
const SOURCE = /\.[cm]?[jt]sx?$/i;
const SUPPORTING = /\.(sql|json)$/i;

export interface DeterminismReport {
  wasChecked: boolean;
  findings: Finding[];
}

const notChecked = (reason: string, fix: string): DeterminismReport => ({
  wasChecked: false,
  findings: [
    {
      ...wholeFile('(project)'),
      rule: 'determinism-not-checked',
      severity: 'medium',
      why: `The determinism check was not made: ${reason}`,
      fix,
    },
  ],
});

/** The sources if there are any; otherwise the contract may be written straight into the state. */
function chooseSources(
  project: Project,
  entry?: string,
): { files: [string, string][]; areInState: boolean } {
  const own = [...project.files].filter(
    ([file, text]) =>
      !isDependency(file) &&
      !file.endsWith('package-lock.json') &&
      (SUPPORTING.test(file) || (SOURCE.test(file) && !isBundlerOutput(text))),
  );
  const outside = own.filter(([file]) => !isInState(project, file));
  const areInState = entry
    ? isInState(project, entry)
    : !outside.some(([file]) => SOURCE.test(file));
  return { files: areInState ? own : outside, areInState };
}

export async function checkDeterminism(
  project: Project,
  { entry: given, script }: { entry?: string; script?: string },
  { tools, signal }: { tools: Tools; signal: AbortSignal },
): Promise<DeterminismReport> {
  if (!tools.has(TOOL)) {
    return notChecked(
      'the determinism plugin is not loaded.',
      'Start without --without determinism.',
    );
  }
  const entry = given && normalise(given);
  const { files, areInState } = chooseSources(project, entry);
  if (!files.some(([file]) => SOURCE.test(file))) {
    return notChecked('no source file was given.', 'Add the sources, such as src/index.js.');
  }
  try {
    const args = {
      files: Object.fromEntries(files),
      entry: entry || (areInState ? script : undefined),
    };
    const { findings } = await tools.call<{ findings: Finding[] }>(TOOL, args, { signal });
    return {
      wasChecked: true,
      findings: findings
        .filter(({ severity }) => severity === 'high')
        .map((finding) => ({
          ...finding,
          file: finding.file ?? '(project)',
        })),
    };
  } catch (error) {
    signal.throwIfAborted();
    if (!isToolError(error)) throw error;
    return notChecked(error.message, error.hint ?? `Run ${TOOL} by itself.`);
  }
}
