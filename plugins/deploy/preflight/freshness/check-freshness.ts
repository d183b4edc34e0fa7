import { posix } from 'node:path';
import { isDependency, wholeFile, type Finding, type Project } from '../../../hotpocket/index.js';
import { isInState, stateFiles, textOf, type Upload } from '../project.js';
import { findUnbuiltChange, holdsLibrary } from './freshness.js';

/** Copying a project leaves its files' times a little apart, in any order. */
const CLOCK_SLACK_MS = 2000;

const stale = (file: string, line: number, problem: string, fix: string): Finding => ({
  ...wholeFile(file),
  ...(line > 0 && { line, column: 1, snippet: '(not built)' }),
  rule: 'stale-bundle',
  severity: 'medium',
  why: `${problem}, so what was checked may not be what would run.`,
  fix,
});

/** A file that the build copies, and whose copy is old, or is missing though the script names it. */
function findUncopied(project: Project, upload: Upload, script: string): string | undefined {
  const { folder } = project;
  const uploaded = stateFiles(upload);
  return project.copies().find(([from, to]) => {
    if (!isInState(upload, to) || isDependency(to)) return false;
    // Copiers differ in which folders they keep, so the name alone finds the copy.
    const name = posix.basename(to);
    const copies = uploaded.filter((file) => posix.basename(file) === name);
    if (copies.length === 0) return textOf(upload, script)?.includes(name);
    const original = folder.read(from);
    return original && !copies.some((file) => folder.read(file)?.equals(original));
  })?.[0];
}

/** Whether the script that would run was built from the sources as they are now. */
export function checkFreshness(project: Project, upload: Upload, script: string): Finding[] {
  const { entry, modules, folder } = project;
  const rebuild = 'npm run build, then check again with the built files.';
  const uncopied = findUncopied(project, upload, script);
  if (uncopied !== undefined) {
    const problem = `The build copies this file, and ${upload.stateDir} does not hold it as it is now`;
    return [stale(uncopied, 0, problem, `Run ${rebuild}`)];
  }
  if (modules.has(script)) return [];
  if (entry === undefined) {
    return [
      stale(
        script,
        0,
        'No build says which of several entries this was made from',
        'Give that file as entry.',
      ),
    ];
  }
  const textIn = (file: string): string => textOf(upload, file) ?? '';
  const isOtherBundle = (file: string): boolean =>
    file !== script &&
    file.endsWith('js') &&
    holdsLibrary(textIn(file)) &&
    holdsLibrary(textIn(script));
  const built = stateFiles(upload).filter(
    (file) => !modules.has(file) && !isDependency(file) && !isOtherBundle(file),
  );
  const own = [...modules.keys()].filter((file) => /\.([cm]?[jt]s|json)$/.test(file));
  const change = findUnbuiltChange(
    new Map(own.map((file) => [file, project.text(file)])),
    entry,
    new Map(built.map((file) => [file, textIn(file)])),
  );
  if (change) {
    const problem = `The code that starts here differs from what is in ${upload.stateDir}`;
    return [stale(change.file, change.line, problem, `Run ${rebuild}`)];
  }
  // Times show the changes that content cannot, and only a folder has them.
  const timeOf = (file: string): number => folder.stat(file)?.modifiedMs ?? 0;
  const builtAt = Math.max(
    ...built.filter((file) => file.endsWith('js')).map(timeOf),
    timeOf(script),
  );
  const newer = own.find((file) => timeOf(file) > builtAt + CLOCK_SLACK_MS);
  return newer === undefined
    ? []
    : [
        stale(
          newer,
          0,
          `This was saved after ${script} was built`,
          `Delete ${script}, run ${rebuild}`,
        ),
      ];
}
