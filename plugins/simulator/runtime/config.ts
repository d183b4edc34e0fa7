import { describeIssues, z } from '../../../core/index.js';
import { isRecord } from '../scenario/values.js';

const limit = z.number().min(0).default(0);

/** The fields of patch.cfg that the simulator acts on. */
const configSchema = z.object({
  unl: z.array(z.string().toLowerCase()).min(1),
  bin_args: z.string().default(''),
  environment: z.record(z.string().regex(/^[^=\0]+$/), z.string().regex(/^[^\0]*$/)).default({}),
  consensus: z.object({
    roundtime: z.int().min(1).max(3_600_000),
    threshold: z.int().min(1).max(100),
  }),
  round_limits: z
    .object({
      user_input_bytes: limit,
      user_output_bytes: limit,
      npl_output_bytes: limit,
      exec_timeout: limit.transform((ms) => ms || 300_000),
    })
    .prefault({}),
});

export type ContractConfig = z.output<typeof configSchema>;

const DEFAULTS = {
  version: '1.0',
  bin_path: '/usr/bin/node',
  environment: {},
  max_input_ledger_offset: 10,
  consensus: { mode: 'private', roundtime: 2000, stage_slice: 25, threshold: 80 },
  npl: { mode: 'private' },
  round_limits: {
    user_input_bytes: 0,
    user_output_bytes: 0,
    npl_output_bytes: 0,
    proc_cpu_seconds: 0,
    proc_mem_bytes: 0,
    proc_ofd_count: 0,
    exec_timeout: 300_000,
  },
};

function merge(base: unknown, layer: unknown): unknown {
  if (!isRecord(base) || !isRecord(layer)) return layer ?? base;
  const merged = new Map(Object.entries(base));
  for (const [key, value] of Object.entries(layer)) merged.set(key, merge(merged.get(key), value));
  return Object.fromEntries(merged);
}

/** The text of the first patch.cfg. Later layers win. */
export function writeConfig(...layers: object[]): Buffer {
  return Buffer.from(JSON.stringify(layers.reduce(merge, DEFAULTS), null, 4));
}

/** The config, or what is wrong with it. */
export function readConfig(text: Buffer | undefined): ContractConfig | string {
  try {
    const value: unknown = JSON.parse(String(text));
    const { data, error } = configSchema.safeParse(value);
    return data ?? describeIssues(error, value);
  } catch {
    return 'it is missing or is not JSON.';
  }
}
