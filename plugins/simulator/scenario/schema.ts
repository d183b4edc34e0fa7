import { z } from '../../../core/index.js';
import { MAX_INPUTS_PER_ROUND, MAX_LEDGERS, MAX_NODES, MAX_USERS } from '../limits.js';

const LAST_TIMESTAMP = Date.UTC(9000, 0, 1);

const nodeId = z.int().min(1).max(MAX_NODES);
const userName = z.string().min(1).max(200);
const anyValue = z.unknown().refine((value) => value !== undefined, 'required');
const fileContent = anyValue.describe('A string is written as it is, anything else as JSON');

const input = z.strictObject({
  user: userName.describe('Any name, or a public key'),
  data: anyValue.describe(
    'A string is sent as it is, anything else as JSON, with {{name.publicKey}} filled in',
  ),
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

export const roundSchema = z
  .strictObject({
    name: z.string().max(200).optional(),
    inputs: z.array(input).max(MAX_INPUTS_PER_ROUND).optional(),
    readonly: z.boolean().optional().describe('Send each input as a read request'),
    node: nodeId.optional().describe('The node that takes the read requests. Default: the first'),
    idle: z.int().min(1).max(MAX_LEDGERS).optional().describe('Ledgers with no input, run first'),
    advanceMs: z.int().min(0).max(LAST_TIMESTAMP).optional().describe('Move ledger time on first'),
    down: z.array(nodeId).optional().describe('Nodes that miss this round, numbered from 1'),
    nplLost: z
      .array(z.strictObject({ from: nodeId.optional(), to: nodeId.optional() }))
      .optional()
      .describe('Links that lose their NPL messages. An omitted end is any other node'),
    privateFiles: privateFiles.optional(),
    expect: z
      .array(z.strictObject({ user: userName, data: anyValue }))
      .optional()
      .describe(
        'All outputs of each user named, in order. Objects match as subsets. [] means none',
      ),
  })
  .refine(({ readonly, idle, nplLost }) => !(readonly && (idle || nplLost)), {
    error: 'a read request closes no ledger, so it takes neither idle nor nplLost',
  })
  .refine(({ readonly, node }) => readonly || node === undefined, {
    error: 'node is for read requests: add "readonly": true',
  });

export const clusterFields = {
  entry: z.string().min(1).optional().describe('The file to start. Default: found as by the build'),
  nodes: nodeId.optional().describe('Cluster size. Default 3'),
  threshold: z.int().min(1).max(100).optional().describe('Percent that must agree. Default 80'),
  seed: z.int().optional().describe('Picks the ways in which nodes differ. Default 1'),
  protocol: z.enum(['json', 'bson']).optional().describe('How data is encoded. Default json'),
  startTime: z.int().min(0).max(LAST_TIMESTAMP).optional().describe('First ctx.timestamp, in ms'),
  config: z.record(z.string(), z.unknown()).optional().describe('Merged into patch.cfg'),
  users: z.array(userName).max(MAX_USERS).optional().describe('Users connected in every round'),
  stateFiles: z.record(z.string(), fileContent).optional().describe('Added to the first state'),
  privateFiles: privateFiles.optional(),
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
