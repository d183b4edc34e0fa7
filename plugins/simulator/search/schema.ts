import { z } from '../../../core/index.js';
import { MAX_SEARCH_SECONDS } from '../limits.js';
import { foundScenario, reportSchema } from '../report.js';
import { clusterFields } from '../scenario/schema.js';

export const searchFields = {
  entry: clusterFields.entry,
  nodes: clusterFields.nodes.describe('Cluster size. Default 3, and 5 to try a node that is down'),
  seed: clusterFields.seed.describe('With the same runs, gives the same result. Default 1'),
  seconds: z
    .number()
    .positive()
    .max(MAX_SEARCH_SECONDS)
    .optional()
    .describe('How long to search. Default 20, unless runs is given'),
  runs: z.int().min(1).optional().describe('How many sequences to try'),
  lcov: z.boolean().optional().describe('Also give the coverage as an lcov file'),
};

export const fuzzReportSchema = reportSchema
  .omit({ rounds: true, users: true, search: true, rehearsal: true })
  .extend({
    scenario: foundScenario.optional(),
    ledgers: z.int().describe('How many were run'),
    runs: z.int().describe('How many sequences were tried'),
    commands: z.array(z.string()).describe('Those that the search learned'),
    lcov: z.string().optional(),
  });

export type FuzzReport = z.output<typeof fuzzReportSchema>;
export type SearchFields = z.output<z.ZodObject<typeof searchFields>>;
