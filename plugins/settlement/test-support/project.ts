import { symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { packagePath } from '../../../core/index.js';
import { tempFolder } from '../../../test/cli.js';
import { generate } from '../generate.js';
import { settlementInput } from '../schema.js';
import { CLUSTER } from './accounts.js';

/** Writes `files` as a project whose packages are installed, and gives its folder. */
export function writeProject(files) {
  const folder = tempFolder(files);
  symlinkSync(packagePath('node_modules'), path.join(folder, 'node_modules'), 'junction');
  return folder;
}

/** A template with its settlement bundle, as a user would get them from the two tools. */
export async function generateProject(mcp, template, { admin, ...settlementArgs } = {}) {
  const contract = await mcp.call('generate_contract', { template, admin });
  const settlement = await mcp.call('generate_settlement', {
    template,
    limit_drops: 50_000_000,
    cluster_account: CLUSTER,
    // Nothing listens here, and no test may fall back on the public server.
    servers: ['http://127.0.0.1:1'],
    ...settlementArgs,
  });
  return { files: { ...contract.files, ...settlement.files }, settlement };
}

/** A `require` for the modules of a project made of `files`. */
export const requireFrom = (files) => createRequire(path.join(writeProject(files), 'index.js'));

/** The same for the bundle alone, whose modules that keep no books load without a template. */
export async function requireFromBundle() {
  const { files } = await generate(settlementInput.parse({ template: 'escrow', limit_drops: 1 }));
  return requireFrom(files);
}
