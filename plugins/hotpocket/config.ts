import { describeIssues, mergeLayers, plainName, z } from '../../core/index.js';
import { DEFAULT_THRESHOLD } from './consensus.js';

export const OVERRIDE_FILE = 'hp.cfg.override';

const DEFAULT_EXEC_TIMEOUT_MS = 300_000;

const count = z.int().min(0);
const mode = z.enum(['public', 'private']);
const section = z.looseObject({});
const partial = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodType =>
  z.strictObject(shape).partial();

const consensus = {
  mode,
  roundtime: z.int().min(1).max(3_600_000),
  stage_slice: z.int().min(1).max(33),
  threshold: z.int().min(1).max(100),
  fallback: partial({ execute: z.boolean() }),
};

const roundLimits = {
  user_input_bytes: count,
  user_output_bytes: count,
  npl_output_bytes: count,
  proc_cpu_seconds: count,
  proc_mem_bytes: count,
  proc_ofd_count: count,
  exec_timeout: count,
};

const contract = {
  id: z.string().min(1),
  execute: z.boolean(),
  run_as: z.string(),
  log: section,
  version: z.string().min(1),
  unl: z.array(z.string().regex(/^ed[0-9a-fA-F]{64}$/, 'expected "ed" and 64 hex digits')),
  // What these two must be depends on the files that are deployed.
  bin_path: z.unknown(),
  bin_args: z.unknown(),
  environment: z.record(z.string().regex(/^[^=\0]+$/), z.string().regex(/^[^\0]*$/)),
  max_input_ledger_offset: count.max(65_535),
  // hpcore takes a threshold of 1, but the bootstrap contract that installs an upload does not.
  consensus: partial({ ...consensus, threshold: consensus.threshold.min(2) }),
  npl: partial({ mode }),
  round_limits: partial(roundLimits),
};

const peer = z.string().regex(/^.+:\d{1,5}$/, 'expected host:port');

/** What hpcore's config holds. It ignores other keys, so a setting put there has no effect. */
export const overrideSchema = partial({
  hp_version: z.string(),
  contract: partial(contract),
  mesh: z.looseObject({ known_peers: z.array(peer).optional() }),
  node: section,
  user: section,
  hpfs: section,
  log: section,
});

/** The fields of patch.cfg that decide how a round runs. */
const contractConfigSchema = z.object({
  unl: z.array(z.string().toLowerCase()).min(1),
  version: z.string().default('1.0'),
  max_input_ledger_offset: count.default(10),
  bin_args: z.string().default(''),
  environment: contract.environment.default({}),
  consensus: z.object({
    mode: mode.catch('private'),
    roundtime: consensus.roundtime,
    threshold: consensus.threshold,
  }),
  round_limits: z
    .object({
      user_input_bytes: count.default(0),
      user_output_bytes: count.default(0),
      npl_output_bytes: count.default(0),
      exec_timeout: count.default(0).transform((ms) => ms || DEFAULT_EXEC_TIMEOUT_MS),
    })
    .prefault({}),
});

export type ContractConfig = z.output<typeof contractConfigSchema>;

const DEFAULTS = {
  version: '1.0',
  bin_path: '/usr/bin/node',
  environment: {},
  max_input_ledger_offset: 10,
  consensus: { mode: 'private', roundtime: 2000, stage_slice: 25, threshold: DEFAULT_THRESHOLD },
  npl: { mode: 'private' },
  round_limits: {
    ...Object.fromEntries(Object.keys(roundLimits).map((name) => [name, 0])),
    exec_timeout: DEFAULT_EXEC_TIMEOUT_MS,
  },
};

/** The text of a first patch.cfg: hpcore's defaults under these `contract` sections, the last on top. */
export const writeConfig = (...layers: object[]): Buffer =>
  Buffer.from(JSON.stringify(mergeLayers(DEFAULTS, ...layers), null, 4));

/** The config in a patch.cfg, or what is wrong with it. */
export function readConfig(text: Buffer | undefined): ContractConfig | string {
  try {
    const value: unknown = JSON.parse(String(text));
    const { data, error } = contractConfigSchema.safeParse(value);
    return data ?? describeIssues(error, value);
  } catch {
    return 'it is missing or is not JSON.';
  }
}

const HOMES = { contract, 'contract.consensus': consensus, 'contract.round_limits': roundLimits };

/** Where a misplaced or misspelt setting belongs. */
export function homeOf(key: string): string | undefined {
  return Object.entries(HOMES).flatMap(([home, settings]) =>
    Object.keys(settings)
      .filter((name) => plainName(name) === plainName(key))
      .map((name) => `${home}.${name}`),
  )[0];
}

const NODE_OPTIONS_WITH_A_VALUE = ['-r', '--require', '--import', '--env-file'];

/** The script that Node runs. HotPocket splits bin_args on spaces, with no shell. */
export function scriptOf(binArgs: unknown): string | undefined {
  return (typeof binArgs === 'string' ? binArgs.split(' ') : [])
    .filter(Boolean)
    .find(
      (arg, at, all) =>
        !arg.startsWith('-') && !NODE_OPTIONS_WITH_A_VALUE.includes(all[at - 1] ?? ''),
    );
}
