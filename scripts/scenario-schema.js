// Writes the published JSON Schema of scenario files from the built simulator.
import { writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { scenarioJsonSchema } from '../dist/simulator.js';

const file = new URL('../plugins/simulator/assets/scenario.schema.json', import.meta.url);
const style = { ...(await resolveConfig(file)), parser: 'json' };
writeFileSync(file, await format(JSON.stringify(scenarioJsonSchema()), style));
