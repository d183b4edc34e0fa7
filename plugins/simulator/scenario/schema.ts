import { z } from '../../../core/index.js';
import { MAX_INPUTS_PER_ROUND, MAX_LEDGERS, MAX_NODES, MAX_USERS } from '../limits.js';

const LAST_TIMESTAMP = Date.UTC(9000, 0, 1);
const MAX_SKIP = 1e9;

const nodeId = z.int().min(1).max(MAX_NODES);
const link = { from: nodeId.optional(), to: nodeId.optional() };
const delayMs = z.int().min(1).max(3_600_000);
const userName = z.string().min(1).max(200);
const anyValue = z.unknown().refine((value) => value !== undefined, 'required');
const fileContent = anyValue.describe('A string is written as it is, anything else as JSON');

const input = z.strictObject({
  user: userName.describe('Any name, or a public key'),
  data: anyValue.describe(
    'A string is sent as it is, anything else as JSON, with {{name.publicKey}} filled in',
  ),
  encoding: z.literal('base64').optional().describe('For data that is bytes'),
});

const privateFiles = z
  .array(
    z.strictObject({
      path: z.string(),
      content: fileContent,
      nodes: z.array(nodeId).optional().describe('Default: all'),
    }),
  )
  .describe('Files private to a node, under ../');

const byService = z.record(z.string(), z.unknown());

const OF_A_LEDGER = ['idle', 'nplLost', 'nplLate', 'late', 'paused', 'inputsLost'] as const;

export const roundSchema = z
  .strictObject({
    name: z.string().max(200).optional(),
    inputs: z.array(input).max(MAX_INPUTS_PER_ROUND).optional(),
    readonly: z.boolean().optional().describe('Send each input as a read request'),
    node: nodeId.optional().describe('The node that takes the read requests. Default: the first'),
    idle: z.int().min(1).max(MAX_LEDGERS).optional().describe('Ledgers with no input, run first'),
    advanceMs: z.int().min(0).max(LAST_TIMESTAMP).optional().describe('Move ledger time on first'),
    skip: z.int().min(1).max(MAX_SKIP).optional().describe('Ledgers that pass first, not run'),
    connected: z.array(userName).optional().describe('Users who are connected, with no input'),
    down: z.array(nodeId).optional().describe('Nodes that miss this round, numbered from 1'),
    nplLost: z
      .array(z.strictObject({ ...link, after: z.int().min(0).optional() }))
      .optional()
      .describe('Links that lose NPL messages, after so many. An omitted end is any other node'),
    nplLate: z
      .array(z.strictObject({ ...link, ms: delayMs }))
      .optional()
      .describe('Links that delay their NPL messages'),
    late: z
      .array(z.strictObject({ node: nodeId, ms: delayMs }))
      .optional()
      .describe('Nodes that start late, and miss earlier NPL messages'),
    paused: z
      .array(z.strictObject({ node: nodeId, atMs: z.int().min(0).optional(), ms: delayMs }))
      .optional()
      .describe('Nodes that freeze when they first wait, atMs or more into the round'),
    inputsLost: z.array(nodeId).optional().describe('Nodes whose own submitted inputs are lost'),
    backUp: z.boolean().optional().describe('Keep a copy of the state first'),
    restore: z.boolean().optional().describe('Put that copy back first'),
    privateFiles: privateFiles.optional(),
    services: byService
      .optional()
      .describe('What happens first, by service: {xahau: {deposit: [{drops, user}]}}'),
    expectServices: byService.optional().describe('By service: {xahau: {payments: [{to, drops}]}}'),
    expect: z
      .array(z.strictObject({ user: userName, data: anyValue }))
      .optional()
      .describe(
        'All outputs of each user named, in order. Objects match as subsets. [] means none',
      ),
  })
  .refine((round) => !round.readonly || OF_A_LEDGER.every((name) => !round[name]), {
    error: `a read request closes no ledger, so it takes none of ${OF_A_LEDGER.join(', ')}`,
  })
  .refine(({ readonly, node }) => readonly || node === undefined, {
    error: 'node is for read requests: add "readonly": true',
  });

export const clusterFields = {
  entry: z.string().min(1).optional().describe('The file to start. Default: found as by the build'),
  nodes: nodeId.optional().describe('Cluster size. Default 3'),
  threshold: z.int().min(1).max(100).optional().describe('Percent that must agree. Default 80'),
  seed: z.int().optional().describe('Picks the ways in which nodes differ. Default 1'),
  executor: z
    .enum(['process', 'warm'])
    .optional()
    .describe('warm is far faster, with state in memory. Default process'),
  protocol: z.enum(['json', 'bson']).optional().describe('How data is encoded. Default json'),
  startTime: z.int().min(0).max(LAST_TIMESTAMP).optional().describe('First ctx.timestamp, in ms'),
  config: z.record(z.string(), z.unknown()).optional().describe('Merged into patch.cfg'),
  users: z.array(userName).max(MAX_USERS).optional().describe('Users connected in every round'),
  stateFiles: z.record(z.string(), fileContent).optional().describe('Added to the first state'),
  privateFiles: privateFiles.optional(),
  services: byService
    .optional()
    .describe('Played offline: {feeds: [{url, body, nodes?}], xahau: {}}. See docs/services.md'),
  userPorts: z
    .array(z.url({ protocol: /^wss$/ }))
    .optional()
    .describe("URLs that stand for a node's user port"),
};

export const roundsSchema = z.array(roundSchema).max(MAX_LEDGERS);
export const clusterSchema = z.strictObject(clusterFields);

export const scenarioSchema = z
  .strictObject({
    $schema: z.string().optional(),
    version: z.literal(1).optional().describe('The version of this format'),
    description: z.string().optional(),
    ...clusterFields,
    rounds: roundsSchema.min(1),
  })
  .meta({ title: 'Scenario for evernode-mcp simulate' });

export type Round = z.output<typeof roundSchema>;
export type ClusterSetup = z.output<typeof clusterSchema>;
export type Scenario = z.output<typeof scenarioSchema>;
export type PrivateFiles = z.output<typeof privateFiles>;
