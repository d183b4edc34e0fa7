import { posix } from 'node:path';
import { parseJsonFile, readJsonFile } from '../../../core/index.js';
import type { SimulateOptions } from '../cluster/types.js';
import { loadProject, openFolder } from '../project/project.js';
import { parse } from './parse.js';
import { scenarioSchema, type Scenario } from './schema.js';

const PROJECT_SCENARIO = 'scenario.json';

/** The named file, else the project's own, if it has one. */
export async function loadScenario(
  options: SimulateOptions,
): Promise<{ scenario?: Scenario; file?: string }> {
  const { scenarioFile, entry } = options;
  const found = (value: unknown, file: string): { scenario: Scenario; file: string } => ({
    scenario: parse(scenarioSchema, value, `The scenario ${file}`),
    file,
  });
  if (scenarioFile !== undefined)
    return found(readJsonFile(scenarioFile, 'scenario'), scenarioFile);
  const folder = await openFolder(options);
  // A scenario may be what names the entry, so the folder's own is read before the project is.
  const project = folder.stat(PROJECT_SCENARIO) ? undefined : await loadProject({ folder }, entry);
  const file = posix.join(project?.model.root ?? '.', PROJECT_SCENARIO);
  const bytes = folder.read(file);
  if (bytes || !project)
    return found(parseJsonFile(bytes ?? Buffer.of(), `scenario ${file}`), file);
  return {};
}
