import { z } from '../../../core/index.js';

const count = z.int().min(0);
const mode = z.enum(['public', 'private']);
const section = z.looseObject({});
const partial = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodType =>
  z.strictObject(shape).partial();

const consensus = {
  mode,
  roundtime: z.int().min(1).max(3_600_000),
  stage_slice: z.int().min(1).max(33),
  // hpcore takes 1, but the bootstrap contract that installs an upload does not.
  threshold: z.int().min(2).max(100),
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
  // These two have checks of their own.
  bin_path: z.unknown(),
  bin_args: z.unknown(),
  environment: z.record(z.string(), z.string()),
  max_input_ledger_offset: count.max(65_535),
  consensus: partial(consensus),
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

const HOMES = { contract, 'contract.consensus': consensus, 'contract.round_limits': roundLimits };
const plain = (key: string): string => key.toLowerCase().replace(/[_-]/g, '');

/** Where a misplaced or misspelt setting belongs. */
export function homeOf(key: string): string | undefined {
  return Object.entries(HOMES).flatMap(([home, settings]) =>
    Object.keys(settings)
      .filter((name) => plain(name) === plain(key))
      .map((name) => `${home}.${name}`),
  )[0];
}
