import { isDeepStrictEqual } from 'node:util';
import { decodeText, KernelError, parseJsonFile, z, type Folder } from '../../core/index.js';
import { CONFIG_FILE } from './bundle.js';
import type { SettlementOutput } from './schema.js';

const HOOKS_FILE = 'src/hooks.js';
const BOOKS_FILE = 'src/runtime/money.js';

const manifestSchema = z.looseObject({ dependencies: z.record(z.string(), z.string()).optional() });

function hasNoHooks(source: string): boolean {
  const code = source.replace(/\/\*[\s\S]*?\*\/|\/\/.*|\s/g, '');
  return /^(['"]usestrict['"];?)?module\.exports=\[\];?$/.test(code);
}

type Settings = Record<string, unknown>;

const settingsIn = (bytes: Buffer): Settings => ({
  ...(parseJsonFile(bytes, `settings file ${CONFIG_FILE}`) as object),
});

/** The new settings, with those that no argument sets left as the user has tuned them. */
function keepTuning(file: Buffer | undefined, text: string): string {
  if (!file) return text;
  const fresh = JSON.parse(text) as Settings;
  const { account, networkId, servers, quorum } = fresh;
  const merged = { ...fresh, ...settingsIn(file), account, networkId, servers, quorum };
  return `${JSON.stringify(merged, null, 2)}\n`;
}

function wouldLoseWork(file: Buffer | undefined, name: string, text: string): boolean {
  if (!file) return false;
  if (name === CONFIG_FILE) {
    const settings = JSON.parse(text) as Settings;
    return !isDeepStrictEqual({ ...settings, ...settingsIn(file) }, settings);
  }
  const present = decodeText(file, name, { lossy: true }).replaceAll('\r\n', '\n');
  return present !== text && !(name === HOOKS_FILE && hasNoHooks(present));
}

function manifestWith(file: Buffer, added: Record<string, string>): string {
  const manifest = parseJsonFile(file, 'manifest package.json');
  const { data } = manifestSchema.safeParse(manifest);
  if (!data) {
    throw new KernelError('INVALID_FILE', 'package.json is not a package manifest.', {
      hint: 'It must be an object, and its "dependencies" a map of names to versions.',
    });
  }
  const dependencies = { ...added, ...data.dependencies };
  return `${JSON.stringify({ ...(manifest as object), dependencies }, null, 2)}\n`;
}

/** The files to write to a generated project. Throws if that would lose its builder's work. */
export function filesToAdd(
  folder: Folder,
  bundle: Pick<SettlementOutput, 'files' | 'dependencies'>,
  { force = false } = {},
): Record<string, string> {
  if (![HOOKS_FILE, BOOKS_FILE].every((name) => folder.stat(name))) {
    throw new KernelError('INVALID_FILE', `${folder.location} is not a project that holds money.`, {
      hint: `It needs ${HOOKS_FILE} and ${BOOKS_FILE}. Make one with: evernode-mcp new escrow <dir>`,
    });
  }
  const files = Object.entries(bundle.files).map(([name, text]): [string, string] => [
    name,
    name === CONFIG_FILE ? keepTuning(folder.read(name), text) : text,
  ]);
  const changed = files.filter(([name, text]) => wouldLoseWork(folder.read(name), name, text));
  if (changed.length > 0 && !force) {
    const names = changed.map(([name]) => name).join(', ');
    throw new KernelError('FILE_EXISTS', `Nothing was written, as this would change ${names}.`, {
      hint: 'Give the same account, network, servers and quorum as before, or pass force (--force) to replace what is there.',
    });
  }
  const manifest = manifestWith(folder.read('package.json') ?? Buffer.of(), bundle.dependencies);
  return { ...Object.fromEntries(files), 'package.json': manifest };
}
