import { existsSync } from 'node:fs';
import path from 'node:path';
import { readJsonFile } from '../../../core/index.js';
import { parse } from './parse.js';
import { scenarioSchema, type Round, type Scenario } from './schema.js';

const PROJECT_SCENARIO = 'scenario.json';

const exchange = (user: string, amount: number): Round['inputs'] & {} =>
  ['add', 'get'].map((type) => ({
    user,
    data: { type, name: user, amount, text: 'hello world', items: ['b', 'ä', 'Z', 'a'] },
  }));

const inputs = [...exchange('alice', 25), ...exchange('bob', 250)];

/** Knows nothing of the contract, so it finds only what any input, or none, would set off. */
const DEFAULT_SCENARIO: Scenario = {
  users: ['alice', 'bob'],
  rounds: [
    { inputs },
    { inputs },
    { idle: 2 },
    { readonly: true, inputs: [{ user: 'alice', data: { type: 'get' } }] },
  ],
};

/** The named file, else the project's own, else the default. `file` is absent for the default. */
export function loadScenario(dir?: string, named?: string): { scenario: Scenario; file?: string } {
  const own = dir === undefined ? undefined : path.join(dir, PROJECT_SCENARIO);
  const file = named ?? (own !== undefined && existsSync(own) ? own : undefined);
  if (file === undefined) return { scenario: DEFAULT_SCENARIO };
  const scenario = parse(scenarioSchema, readJsonFile(file, 'scenario'), `The scenario ${file}`);
  return { scenario, file };
}
