// On a builder's machine: a built folder as a bundle.
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, sep } from 'node:path';
import { IMPORT_FILE } from '../storage/document.js';
import { MAX_BUNDLE_BYTES, pack, unpack, type Files } from './bundle.js';
import { listFiles } from './files.js';
import type { Policy } from './policy.js';
import { describe, isFailure, tryBundle } from './trial.js';

/** HotPocket's own config cannot change this way, and what an editor leaves must not change a hash. */
const LEFT_OUT = /(^|[\\/])(hp\.cfg\.override|\.[^\\/]*|Thumbs\.db)$/;
const KEY_FILE = /\.(key|pem|p12|pfx)$/i;

export function packFolder(folder: string): Buffer {
  const files: Files = new Map();
  // An import is for the first deployment, and holds every user's data.
  const isSkipped = (file: string): boolean =>
    LEFT_OUT.test(file) || relative(folder, file) === IMPORT_FILE;
  for (const file of listFiles(folder, isSkipped)) {
    if (KEY_FILE.test(file)) throw new Error(`Anyone can fetch a bundle, so move ${file} away.`);
    files.set(relative(folder, file).replaceAll(sep, '/'), fs.readFileSync(file));
  }
  const bundle = pack(files);
  if (bundle.length > MAX_BUNDLE_BYTES) {
    throw new Error(`${folder} has ${bundle.length} bytes, and the limit is ${MAX_BUNDLE_BYTES}.`);
  }
  unpack(bundle);
  return bundle;
}

/** Starts a bundle on an empty state, so that a plain fault shows now and not after the wait. */
export async function startOnce(bundle: Buffer): Promise<Policy | false> {
  const files = unpack(bundle);
  const home = process.cwd();
  const node = fs.mkdtempSync(join(tmpdir(), 'release-'));
  try {
    for (const [name, bytes] of files) {
      fs.mkdirSync(dirname(join(node, 'state', name)), { recursive: true });
      fs.writeFileSync(join(node, 'state', name), bytes);
    }
    process.chdir(join(node, 'state'));
    const ctx = { readonly: false, lclSeqNo: 1, publicKey: '', privateKey: '' };
    const result = await tryBundle(files, ctx);
    if (!isFailure(result)) return result.policy ?? false;
    const cause = result.cause === undefined ? '' : `\n${describe(result.cause)}`;
    throw new Error(`This bundle would fail (${result.code}). ${result.error}${cause}`);
  } finally {
    process.chdir(home);
    fs.rmSync(node, { recursive: true, force: true });
  }
}
