import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { tempFolder } from '../../../test/cli.js';
import { connect } from '../../../test/mcp.js';

/** The test harness of each generated project, by template. */
export async function loadHarnesses(templates) {
  const mcp = await connect();
  const harnesses = {};
  for (const template of templates) {
    const { files } = await mcp.call('generate_contract', { template });
    harnesses[template] = createRequire(path.join(tempFolder(files), 'index.js'))('./test/harness');
  }
  await mcp.close();
  return harnesses;
}

export const savedState = (node) =>
  JSON.parse(readFileSync(path.join(node.folder, 'state.json'), 'utf8'));
