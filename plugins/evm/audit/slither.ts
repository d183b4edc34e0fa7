import { execFile } from 'node:child_process';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { z } from '../../../core/index.js';
import { oneLine } from '../errors.js';
import type { Finding } from '../schemas/outputs.js';
import { SOURCE_NAME } from './parse.js';

const TIMEOUT_MS = 120_000;
const MAX_OUTPUT_BYTES = 64 * 2 ** 20;
const DETECTOR_PAGE = 'https://github.com/crytic/slither/wiki/Detector-Documentation';
/** What Python and solc-select need. The server's keys stay behind. */
const PASSED_ON = ['PATH', 'HOME', 'USERPROFILE', 'SYSTEMROOT', 'VIRTUAL_ENV', 'SOLC_VERSION'];

const named = z.object({ type: z.string(), name: z.string() });
const member = named.extend({
  type_specific_fields: z.object({ parent: named.optional() }).optional(),
});
const element = named.extend({
  type_specific_fields: z.object({ parent: member.optional() }).optional(),
  source_mapping: z.object({
    filename_relative: z.string().optional(),
    lines: z.array(z.int()).default([]),
    starting_column: z.int().default(1),
  }),
});
const detection = z.object({
  check: z.string(),
  impact: z.string(),
  confidence: z.string(),
  description: z.string(),
  elements: z.array(element),
});
const replySchema = z.object({
  success: z.boolean(),
  error: z.string().nullish(),
  results: z.object({ detectors: z.array(detection).default([]) }).nullish(),
});

/** Its findings, or why an installed Slither gave none. */
export type SlitherResult =
  { findings: Finding[]; problem?: undefined } | { findings?: undefined; problem: string };

function toFinding({
  check,
  impact,
  confidence,
  description,
  elements,
}: z.output<typeof detection>): Finding[] {
  const severity = (['high', 'medium', 'low'] as const).find(
    (each) => each === impact.toLowerCase(),
  );
  const own = elements.filter(
    ({ source_mapping }) => source_mapping.filename_relative === SOURCE_NAME,
  );
  // The first element is often the whole function, and a node is the statement at fault.
  const place = own.find(({ type }) => type === 'node') ?? own[0];
  if (!severity || !place) return [];
  const parent = place.type_specific_fields?.parent;
  const nameOf = (kind: string): string | undefined =>
    [place, parent, parent?.type_specific_fields?.parent].find((each) => each?.type === kind)?.name;
  return [
    {
      rule: `slither/${oneLine(check)}`,
      severity,
      contract: oneLine(nameOf('contract') ?? ''),
      function: nameOf('function'),
      line: place.source_mapping.lines[0] ?? 1,
      column: place.source_mapping.starting_column,
      message: `${oneLine(description, 2000)} (Slither, ${confidence.toLowerCase()} confidence)`,
      fix: `See ${oneLine(check)} in ${DETECTOR_PAGE}.`,
      trace: [],
    },
  ];
}

function readReply(stdout: string, failure: string): SlitherResult {
  try {
    const { success, error, results } = replySchema.parse(JSON.parse(stdout));
    return success
      ? { findings: results?.detectors.flatMap(toFinding) ?? [] }
      : { problem: error ?? failure };
  } catch {
    return { problem: failure };
  }
}

/** Runs Slither in a folder that holds only these files. Gives nothing if it is not installed. */
export async function runSlither(
  program: string,
  files: Record<string, string>,
  signal: AbortSignal,
): Promise<SlitherResult | undefined> {
  const cwd = await mkdtemp(path.join(tmpdir(), 'slither-'));
  try {
    for (const [name, text] of Object.entries(files)) {
      await mkdir(path.dirname(path.join(cwd, name)), { recursive: true });
      await writeFile(path.join(cwd, name), text);
    }
    const env = Object.fromEntries(PASSED_ON.map((name) => [name, process.env[name]]));
    const options = { cwd, env, signal, timeout: TIMEOUT_MS, maxBuffer: MAX_OUTPUT_BYTES };
    return await new Promise((resolve) =>
      // It exits with an error whenever it finds something, so only its JSON tells what happened.
      execFile(program, [SOURCE_NAME, '--json', '-'], options, (error, stdout, stderr) => {
        const lastWords = stderr.trim().split('\n').at(-1) || 'It printed no report.';
        const failure = error?.killed ? `It was stopped after ${TIMEOUT_MS / 1000} s.` : lastWords;
        resolve(error?.code === 'ENOENT' ? undefined : readReply(stdout, failure));
      }),
    );
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}
