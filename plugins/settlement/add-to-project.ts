import { isDeepStrictEqual } from 'node:util';
import { decodeText, KernelError, parseJsonFile, z, type Folder } from '../../core/index.js';
import { CONFIG_FILE, HOOKS_FILE, hooksFile } from './bundle.js';
import { NETWORKS } from './networks.js';
import { SCENARIO_FILE } from './scenario.js';
import type { SettlementOutput } from './schema.js';

const SETTLEMENT_FILE = 'src/runtime/xahau/index.js';
const OLD_BOOKS_FILE = 'src/runtime/money.js';
const KEPT_SCENARIO_FILE = 'scenario.by-hand.json';

const manifestSchema = z.looseObject({ dependencies: z.record(z.string(), z.string()).optional() });

function hasNoHooks(source: string): boolean {
  const code = source.replace(/\/\*[\s\S]*?\*\/|\/\/.*|\s/g, '');
  return /^(['"]usestrict['"];?)?(module\.exports=|exportdefault)\[\];?$/.test(code);
}

type Settings = Record<string, unknown>;

const settingsIn = (bytes: Buffer): Settings => ({
  ...(parseJsonFile(bytes, `settings file ${CONFIG_FILE}`) as object),
});

/** The new settings, with those that no argument sets left as the user has tuned them. */
function keepTuning(file: Buffer | undefined, text: string): string {
  if (!file) return text;
  const fresh = JSON.parse(text) as Settings;
  const { account, networkId, servers, quorum, maxPayoutDrops, onlyPayee } = fresh;
  const given = { account, networkId, servers, quorum, maxPayoutDrops, onlyPayee };
  const merged = { ...fresh, ...settingsIn(file), ...given };
  return `${JSON.stringify(merged, null, 2)}\n`;
}

function wouldLoseWork(file: Buffer | undefined, name: string, text: string): boolean {
  if (!file) return false;
  if (name === CONFIG_FILE) {
    const settings = JSON.parse(text) as Settings;
    const { maxPayoutDrops, onlyPayee, ...present } = settingsIn(file);
    // An upgraded project has yet to learn its guardrail's values.
    const guardrail = maxPayoutDrops ? { maxPayoutDrops, onlyPayee } : {};
    return !isDeepStrictEqual({ ...settings, ...present, ...guardrail }, settings);
  }
  const present = decodeText(file, name, { lossy: true }).replaceAll('\r\n', '\n');
  return present !== text && !hasNoHooks(present);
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

function requireBooks(folder: Folder): void {
  if (folder.stat(SETTLEMENT_FILE)) return;
  throw new KernelError(
    'INVALID_FILE',
    `${folder.location} is not a project that holds money on this runtime.`,
    {
      hint: folder.stat(OLD_BOOKS_FILE)
        ? 'Its runtime is an older one. First run: evernode-mcp upgrade <dir>'
        : `It needs ${SETTLEMENT_FILE}. Make one with: evernode-mcp new escrow <dir>`,
    },
  );
}

function requireAdminOnMainnet(folder: Folder, config = '{}'): void {
  if ((JSON.parse(config) as Settings).networkId !== NETWORKS.mainnet.id) return;
  const hasAdmin = ['src/config.json', 'dist/config.override.json'].some((name) => {
    const file = folder.read(name);
    return file && (parseJsonFile(file, `settings file ${name}`) as Settings | null)?.admin;
  });
  if (hasAdmin) return;
  throw new KernelError('INVALID_FILE', 'Mainnet needs an admin, and the project has none.', {
    hint: 'Set "admin" in src/config.json to a public key. `node client/client.js key` prints yours.',
  });
}

/** A scenario that settles by hand is put aside. Any other is the builder's own, and stays. */
function scenarioFiles(folder: Folder, settled: string | undefined): Record<string, string> {
  const file = folder.read(SCENARIO_FILE);
  if (settled === undefined) return {};
  if (!file) return { [SCENARIO_FILE]: settled };
  const present = decodeText(file, SCENARIO_FILE);
  if (!present.includes('settleByHand') || folder.stat(KEPT_SCENARIO_FILE)) return {};
  return { [SCENARIO_FILE]: settled, [KEPT_SCENARIO_FILE]: present };
}

/** The files to write to a generated project. Throws if that would lose its builder's work. */
export function filesToAdd(
  folder: Folder,
  bundle: Pick<SettlementOutput, 'files' | 'dependencies'>,
  { force = false } = {},
): Record<string, string> {
  requireBooks(folder);
  const { [SCENARIO_FILE]: scenario, ...code } = bundle.files;
  requireAdminOnMainnet(folder, code[CONFIG_FILE]);
  const files = Object.entries(code).map(([name, text]): [string, string] => {
    if (name === CONFIG_FILE) return [name, keepTuning(folder.read(name), text)];
    return name === HOOKS_FILE ? hooksFile(folder) : [name, text];
  });
  const changed = files.filter(([name, text]) => wouldLoseWork(folder.read(name), name, text));
  if (changed.length > 0 && !force) {
    const names = changed.map(([name]) => name).join(', ');
    throw new KernelError('FILE_EXISTS', `Nothing was written, as this would change ${names}.`, {
      hint: 'Give the same account, limit, dest, network, servers and quorum as before, or pass force (--force) to replace what is there.',
    });
  }
  const manifest = manifestWith(folder.read('package.json') ?? Buffer.of(), bundle.dependencies);
  return {
    ...Object.fromEntries(files),
    ...scenarioFiles(folder, scenario),
    'package.json': manifest,
  };
}
