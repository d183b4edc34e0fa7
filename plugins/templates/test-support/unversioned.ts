import { readFileSync } from 'node:fs';
import { brotliDecompressSync } from 'node:zlib';
import { packagePath } from '../../../core/index.js';

const FIXTURE = 'plugins/templates/upgrade/fixtures/unversioned-projects.json.br';

/**
 * Each template as version 0.1.0 generated it, under the name "a": its `files`, the `state` that its
 * scenario left with these `settings`, and what that version answered to `reads`.
 */
export const UNVERSIONED = JSON.parse(brotliDecompressSync(readFileSync(packagePath(FIXTURE))));
