// Evernode takes settings at two times: with the acquire (hp.cfg.init), and with the upload.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { clip, describeIssues } from '../../../core/index.js';
import { findSecrets } from '../../../secrets/index.js';
import {
  OVERRIDE_FILE,
  overrideSchema,
  placeAt,
  wholeFile,
  type Finding,
} from '../../hotpocket/index.js';
import type { Override } from './override.js';
import type { Upload } from './project.js';

export const INIT_FILE = 'hp.cfg.init';

/** What hpcore takes a `max_bytes_per_msg` of 0 for. */
const FALLBACK_MESSAGE_LIMIT = 5 * 1024 * 1024;

/** Settings that HotPocket has, and that the bootstrap contract drops from an upload. */
const DROPPED_AT_UPLOAD =
  /^(contract\.(id|execute|run_as|log|round_limits\.exec_timeout|consensus\.fallback)|node|user|hpfs|log|mesh(?!\.known_peers$))(\.|$)/;
/** Those of them that a host reads from the acquire's config. */
const TAKEN_AT_ACQUIRE =
  /^(contract\.(execute|log\.max_\w+|round_limits\.exec_timeout)|node\.(role|history(_config\.\w+)?)|(hpfs\.)?log\.\w+|(user|mesh)\.(max_\w+|idle_timeout|concurrent_read_requests|msg_forwarding|peer_discovery\.\w+))$/;

/** By dotted name. */
export type Settings = ReadonlyMap<string, unknown>;

function* leaves(value: unknown, keys: string[] = []): Generator<[string[], unknown]> {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) yield [keys, value];
  else for (const [key, inner] of Object.entries(value)) yield* leaves(inner, [...keys, key]);
}

export const settingsOf = (config: unknown): Settings =>
  new Map([...leaves(config)].map(([keys, value]) => [keys.join('.'), value]));

const malformed = (file: string, problem: string): Finding => ({
  ...wholeFile(file),
  rule: 'init-malformed',
  severity: 'high',
  why: `${INIT_FILE} cannot be used: ${problem}`,
  fix: `Write it like ${OVERRIDE_FILE}, with no comments or trailing commas.`,
});

const secretsIn = (file: string, text: string): Finding[] =>
  findSecrets(text).map(({ kind, start }) => ({
    ...placeAt(file, text, start, '[secret]'),
    rule: 'secret-in-state',
    severity: 'high',
    why: `This is ${kind}. ${INIT_FILE} is sent to every host, whose operator can read it.`,
    fix: 'Take it out; if it was ever deployed, replace it.',
  }));

export function readInit({ folder, root }: Upload): { init: Settings; findings: Finding[] } {
  const file = path.posix.join(root, INIT_FILE);
  try {
    // As the deploy steps read it: UTF-8, with or without a byte order mark.
    const text = folder.read(file)?.toString() ?? '{}';
    const config: unknown = JSON.parse(text.trim());
    const { error } = overrideSchema.safeParse(config);
    const findings = error ? [malformed(file, describeIssues(error, config))] : [];
    return { init: settingsOf(config), findings: [...findings, ...secretsIn(file, text)] };
  } catch {
    return { init: new Map(), findings: [malformed(file, 'it is not JSON in UTF-8.')] };
  }
}

/** The limits in the acquire's config that an upload must keep to. */
export const uploadLimits = (init: Settings): number[] =>
  [
    ...['user', 'mesh']
      .map((section) => init.get(`${section}.max_bytes_per_msg`))
      .map((limit) => (limit === 0 ? FALLBACK_MESSAGE_LIMIT : limit)),
    init.get('contract.round_limits.user_input_bytes'),
  ].filter((limit): limit is number => typeof limit === 'number' && limit > 0);

export function checkIgnored(override: Override, init: Settings, hasPlan: boolean): Finding[] {
  return [...leaves(override.config)].flatMap(([keys, value]): Finding[] => {
    const name = keys.join('.');
    if (!DROPPED_AT_UPLOAD.test(name)) return [];
    const isTaken = TAKEN_AT_ACQUIRE.test(name);
    if (isTaken && isDeepStrictEqual(init.get(name), value)) return [];
    return [
      {
        ...override.placeOf(keys),
        rule: 'override-ignored',
        severity: hasPlan ? 'high' : 'medium',
        why: `Evernode ignores ${clip(name)} in ${OVERRIDE_FILE}, and says nothing. The instance would run with the host's value.`,
        fix: isTaken
          ? `Give it the same value in ${INIT_FILE}, beside package.json, which the deploy steps send with the acquire (EV_HP_INIT_CFG_PATH).`
          : 'Remove it: on Evernode, a config file cannot set it.',
      },
    ];
  });
}
