import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { decodeText, KernelError, readJsonFile, z } from '../../core/index.js';
import { CONFIG_FILE } from './bundle.js';
import type { SettlementOutput } from './schema.js';

const HOOKS_FILE = 'src/hooks.js';
const BOOKS_FILE = 'src/runtime/money.js';

const manifestSchema = z.looseObject({ dependencies: z.record(z.string(), z.string()).optional() });

const readText = (file: string): string => decodeText(readFileSync(file)).replaceAll('\r\n', '\n');

function hasNoHooks(source: string): boolean {
  const code = source.replace(/\/\*[\s\S]*?\*\/|\/\/.*|\s/g, '');
  return /^(['"]usestrict['"];?)?module\.exports=\[\];?$/.test(code);
}

type Settings = Record<string, unknown>;

const readSettings = (file: string): Settings => ({
  ...(readJsonFile(file, 'settings') as object),
});

/** The new settings, with those that no argument sets left as the user has tuned them. */
function keepTuning(folder: string, text: string): string {
  const file = path.join(folder, CONFIG_FILE);
  if (!existsSync(file)) return text;
  const fresh = JSON.parse(text) as Settings;
  const { account, networkId, servers, quorum } = fresh;
  const merged = { ...fresh, ...readSettings(file), account, networkId, servers, quorum };
  return `${JSON.stringify(merged, null, 2)}\n`;
}

function wouldLoseWork(folder: string, name: string, text: string): boolean {
  const file = path.join(folder, name);
  if (!existsSync(file)) return false;
  if (name === CONFIG_FILE) {
    const settings = JSON.parse(text) as Settings;
    return !isDeepStrictEqual({ ...settings, ...readSettings(file) }, settings);
  }
  const present = readText(file);
  return present !== text && !(name === HOOKS_FILE && hasNoHooks(present));
}

function manifestWith(file: string, added: Record<string, string>): string {
  const manifest = readJsonFile(file, 'manifest');
  const { data } = manifestSchema.safeParse(manifest);
  if (!data) {
    throw new KernelError('INVALID_FILE', `${file} is not a package manifest.`, {
      hint: 'It must be an object, and its "dependencies" a map of names to versions.',
    });
  }
  const dependencies = { ...added, ...data.dependencies };
  return `${JSON.stringify({ ...(manifest as object), dependencies }, null, 2)}\n`;
}

/** Writes the bundle into a generated project. Every check comes before the first write. */
export function addToProject(
  folder: string,
  bundle: Pick<SettlementOutput, 'files' | 'dependencies'>,
  { force = false } = {},
): void {
  if (![HOOKS_FILE, BOOKS_FILE].every((name) => existsSync(path.join(folder, name)))) {
    throw new KernelError('INVALID_FILE', `${folder} is not a project that holds money.`, {
      hint: `It needs ${HOOKS_FILE} and ${BOOKS_FILE}. Make one with: evernode-mcp new escrow <dir>`,
    });
  }
  const files = Object.entries(bundle.files).map(([name, text]): [string, string] => [
    name,
    name === CONFIG_FILE ? keepTuning(folder, text) : text,
  ]);
  const changed = files.filter(([name, text]) => wouldLoseWork(folder, name, text));
  if (changed.length > 0 && !force) {
    const names = changed.map(([name]) => name).join(', ');
    throw new KernelError('FILE_EXISTS', `Nothing was written, as this would change ${names}.`, {
      hint: 'Give the same --account, --network, --server and --quorum as before, or pass --force to replace what is there.',
    });
  }
  const manifest = manifestWith(path.join(folder, 'package.json'), bundle.dependencies);
  for (const [name, text] of [...files, ['package.json', manifest] as const]) {
    const file = path.join(folder, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, text);
  }
}
