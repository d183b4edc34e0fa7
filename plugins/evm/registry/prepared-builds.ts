import { readdir, readFile, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { hexToBytes, keccak256, type Hex } from 'viem';
import type { Config } from '../../../core/index.js';
import type { Build } from '../compiler/compile.js';
import { dataPath, writeAtomically } from '../data-folder.js';

// What deploySC compiled, kept so that a mined deployment is known by its code alone.

const VERSION = 1;
const MAX_KEPT = 500;

/** solc ends code with a hash of the source and settings, and then that trailer's length. */
function fileFor(config: Config, runtimeCode: Hex): string {
  const trailerLength = Number.parseInt(runtimeCode.slice(-4), 16) + 2;
  const key = keccak256(hexToBytes(runtimeCode).slice(-trailerLength));
  return dataPath(config, 'prepared', `${key.slice(2)}.json`);
}

async function dropOldest(folder: string): Promise<void> {
  const files = (await readdir(folder)).map((name) => path.join(folder, name));
  if (files.length <= MAX_KEPT) return;
  // Another process may be dropping them too.
  const timeOf = (file: string): Promise<number> =>
    stat(file).then(
      ({ mtimeMs }) => mtimeMs,
      () => 0,
    );
  const dated = await Promise.all(files.map(async (file) => ({ file, time: await timeOf(file) })));
  const oldest = dated.sort((a, b) => b.time - a.time).slice(MAX_KEPT);
  await Promise.all(oldest.map(({ file }) => rm(file, { force: true })));
}

export async function keepBuild(config: Config, build: Build): Promise<void> {
  const file = fileFor(config, build.runtimeCode);
  await writeAtomically(file, JSON.stringify({ version: VERSION, build }));
  await dropOldest(path.dirname(file));
}

/** Whether `code` is what the build deploys, apart from the immutables that its constructor sets. */
export function isCodeOf({ runtimeCode, immutables }: Build, code: Hex): boolean {
  const bytes = Buffer.from(hexToBytes(code));
  for (const { start, length } of immutables) bytes.subarray(start, start + length).fill(0);
  return bytes.equals(hexToBytes(runtimeCode));
}

export async function findBuild(config: Config, code: Hex): Promise<Build | undefined> {
  try {
    const text = await readFile(fileFor(config, code), 'utf8');
    const { version, build } = JSON.parse(text) as { version: number; build: Build };
    return version === VERSION && isCodeOf(build, code) ? build : undefined;
  } catch {
    // Missing or damaged, it is only a copy: the source compiles to the same build.
    return undefined;
  }
}
