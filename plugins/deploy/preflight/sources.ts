import {
  isBundlerOutput,
  openProject,
  wholeFile,
  type Finding,
  type Project,
} from '../../hotpocket/index.js';
import { checkFreshness } from './freshness/check-freshness.js';
import type { Launch } from './launch.js';
import { textOf, type Upload } from './project.js';

/** The code that a verdict on determinism can rest on. */
export interface Sources {
  /** Undefined if there are several. */
  entry?: string;
  /** Set if there is none to check: why, and what to do. */
  absence?: { reason: string; fix: string };
}

const builtElsewhere = ({ outDir }: Project, { stateDir }: Upload): Finding => ({
  ...wholeFile(outDir),
  rule: 'built-elsewhere',
  severity: 'medium',
  why: `The build writes to ${outDir}, and the folder that is deployed is ${stateDir}.`,
  fix: `Build into ${stateDir}, or deploy ${outDir} and give it as state_dir.`,
});

/** Finds the source of the script that would run, and whether the script was built from it. */
export async function findSources(
  found: Project | undefined,
  upload: Upload,
  { script, findings: launchFindings }: Launch,
  givenEntry?: string,
): Promise<{ sources: Sources; findings: Finding[] }> {
  const none = (reason: string, fix: string): { sources: Sources; findings: [] } => ({
    sources: { absence: { reason, fix } },
    findings: [],
  });
  const isUnbuilt = launchFindings.some(({ rule }) => rule === 'not-built' || rule === 'bin-args');
  if (script === undefined && !isUnbuilt) {
    return none(
      'the program that is started is not JavaScript.',
      'Review it yourself, and set determinism to false.',
    );
  }
  // A contract may be written straight into the folder that is deployed.
  const isOwnSource =
    script !== undefined &&
    !givenEntry &&
    !found?.isContract &&
    !isBundlerOutput(textOf(upload, script) ?? '');
  const project = isOwnSource ? await openProject(upload.folder, script) : found;
  if (!project || project.entries.every((file) => isBundlerOutput(project.text(file)))) {
    return none('no source file was given.', 'Add the sources, such as src/index.js.');
  }
  const sources = { entry: project.entry };
  if (script === undefined) {
    return {
      sources,
      findings: project.outDir === upload.stateDir ? [] : [builtElsewhere(project, upload)],
    };
  }
  return { sources, findings: checkFreshness(project, upload, script) };
}
