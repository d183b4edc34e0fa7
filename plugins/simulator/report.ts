import { z } from '../../core/index.js';
import { readingFields } from '../hotpocket/index.js';

const place = { file: z.string().optional(), line: z.int().optional() };
const output = z.object({ user: z.string(), data: z.unknown() });

const effect = z
  .enum(['fork', 'healed', 'minority-overwritten', 'outputs-lost', 'minority-outputs-lost'])
  .describe('What a real cluster would do. A fork stops the ledger');

const source = z.enum([
  'clock',
  'random',
  'time-zone',
  'locale',
  'host',
  'install-path',
  'node-identity',
  'active-on',
  'file-metadata',
  'directory-order',
  'io-timing',
  'npl-order',
  'private-file',
  'sql',
  'network',
  'unknown',
]);

const cause = z.object({
  source,
  ...place,
  code: z.string().optional().describe('The text of that line'),
  confirmed: z.boolean().describe('Varying this source alone changed the result'),
  hint: z.string(),
});

const problem = z.object({
  kind: z.enum([
    'cannot-start',
    'missing-package',
    'unread',
    'limit',
    'expectation',
    'no-force-terminate',
    'live-timer',
    'npl-wait',
    'timeout',
    'blocked',
    'cut-short',
    'stalled',
    'untested',
    'unreached',
    'always-throws',
    'threw',
    'crashed',
    'exited',
    'round-limit',
    'bad-config',
    'unverified-sql',
    'migration',
    'unjudged',
  ]),
  round: z.int(),
  message: z.string(),
  ...place,
  nodes: z.array(z.int()).optional(),
  droppedInputs: z.array(output).optional().describe('The input being handled, and those unread'),
});

const round = z.object({
  round: z.int().describe('Counted from 1'),
  name: z.string().optional(),
  status: z.enum(['agreed', 'diverged', 'violated', 'hung', 'failed', 'stalled', 'read']),
  ledger: z.int().optional().describe('ctx.lclSeqNo of its last ledger'),
  effect: effect.optional(),
  nodes: z
    .array(z.string())
    .describe('Per node: equal letters agree; or down, hung, failed, read, -'),
  outputs: z.array(output).describe('What users receive'),
  peerChanges: z.array(z.unknown()).optional().describe('Control messages of the first node'),
  logs: z.array(z.object({ node: z.int(), text: z.string() })).optional(),
});

const divergence = z.object({
  round: z.int(),
  kind: z.enum(['state', 'config', 'output']),
  effect,
  explanation: z.string(),
  diff: z.string(),
  causes: z.array(cause),
});

const violation = z.object({
  invariant: z.string().describe('The export of invariants.js'),
  message: z.string(),
  round: z.int(),
});

const coverage = z.object({
  covered: z.int(),
  total: z.int(),
  uncovered: z.array(z.object({ file: z.string(), line: z.int(), endLine: z.int() })),
});

const rehearsal = z.object({
  ledger: z.int().describe('Of the exported state'),
  migration: z.enum(['passed', 'failed', 'unchecked']),
  unjudged: z.array(z.string()).describe('Invariants that read what the export lacks'),
});

export const foundScenario = z
  .looseObject({ rounds: z.array(z.record(z.string(), z.unknown())) })
  .describe('The content of a scenario file that replays to this verdict');

export const reportSchema = z.object({
  verdict: z.enum(['agreed', 'diverged', 'violated', 'hung', 'failed', 'inconclusive']),
  summary: z.string(),
  nodes: z.int(),
  threshold: z.int(),
  seed: z.int(),
  entry: z.string(),
  executor: z.enum(['process', 'warm']),
  fallback: z.string().optional().describe('Why the warm executor left ledgers to processes'),
  unread: readingFields.unread,
  scenarioFile: z.string().optional(),
  rehearsal: rehearsal.optional(),
  users: z.record(z.string(), z.string()).describe('Name to public key'),
  rounds: z.array(round).describe('Ends early if the ledger stopped'),
  divergence: divergence.optional().describe('The first one'),
  violation: violation.optional().describe('The first one'),
  invariants: z.array(z.string()).optional().describe('Those checked after every ledger'),
  coverage: coverage.describe("Lines of the project's own source that ran"),
  search: z
    .object({ runs: z.int(), ledgers: z.int(), scenario: foundScenario.optional() })
    .optional()
    .describe('With no scenario, the short search that chose the rounds'),
  problems: z.array(problem),
});

export type Report = z.output<typeof reportSchema>;
export type RoundReport = z.output<typeof round>;
export type RehearsalReport = z.output<typeof rehearsal>;
export type Divergence = z.output<typeof divergence>;
export type Violation = z.output<typeof violation>;
export type CoverageReport = z.output<typeof coverage>;
export type Cause = z.output<typeof cause>;
export type Problem = z.output<typeof problem>;
export type Output = z.output<typeof output>;
export type Effect = z.output<typeof effect>;
export type Source = z.output<typeof source>;
export type Verdict = Report['verdict'];
