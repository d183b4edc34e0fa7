import { existsSync } from 'node:fs';
import path from 'node:path';
import { readJsonFile } from '../../../core/index.js';
import type { SimulateOptions } from '../cluster/types.js';
import { loadProject } from '../project/project.js';
import { parse } from './parse.js';
import { scenarioSchema, type Scenario } from './schema.js';

const PROJECT_SCENARIO = 'scenario.json';

/** The named file, else the project's own, else a guess. `file` is absent for a guess. */
export async function loadScenario(
  options: SimulateOptions,
): Promise<{ scenario: Scenario; file?: string }> {
  const { dir, scenarioFile, entry } = options;
  const own = dir === undefined ? undefined : path.join(dir, PROJECT_SCENARIO);
  const file = scenarioFile ?? (own !== undefined && existsSync(own) ? own : undefined);
  if (file === undefined) {
    const { guessScenario } = await import('./guess.js');
    return { scenario: guessScenario(loadProject(options, entry)) };
  }
  const scenario = parse(scenarioSchema, readJsonFile(file, 'scenario'), `The scenario ${file}`);
  return { scenario, file };
}
