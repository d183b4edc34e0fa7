import { KernelError, type Workspace } from '../../../core/index.js';
import { codeIn, openProject } from '../../hotpocket/index.js';
import { isCatalogued } from '../flow/known-packages.js';
import type { Rule } from '../rule.js';
import type { CheckInput } from '../schemas.js';
import { Project } from './project.js';

/** The name under which `source` is checked. */
const SOURCE_PATH = 'contract.js';

/** With `rules`, the installed packages that those do not name are read too. */
export async function openInput(
  { source, files, dir, entry }: CheckInput,
  workspace: Pick<Workspace, 'open'>,
  rules?: readonly Rule[],
): Promise<Project> {
  // Some clients fill in every argument, so an empty source beside a project means none.
  const isSource = source !== undefined && (source !== '' || (files ?? dir) === undefined);
  if (Number(isSource) + Number(files !== undefined) + Number(dir !== undefined) !== 1) {
    throw new KernelError('INVALID_ARGUMENTS', 'Give exactly one of source, files and dir.', {
      hint: "source is the text of one file, files maps each path of a project to its text, and dir is a project's folder.",
    });
  }
  const name = entry || (isSource ? SOURCE_PATH : undefined);
  const folder = await workspace.open(
    isSource ? { files: { [name ?? '']: codeIn(source) } } : { files, dir },
  );
  return new Project(
    await openProject(folder, name, rules && ((specifier) => !isCatalogued(specifier, rules))),
  );
}
