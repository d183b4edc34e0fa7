import { createHash } from 'node:crypto';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as Sarif from 'sarif';
import { leavesFolder, VERSION } from '../../../../core/index.js';
import { failuresOf, type Report, type ReportedFinding } from './report.js';

const SCHEMA =
  'https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json';
const ROOT_ID = 'SRCROOT';
const LEVELS = { high: 'error', medium: 'warning', low: 'note' } as const;

function artifactAt(file: string): Sarif.ArtifactLocation {
  if (leavesFolder(file)) return { uri: pathToFileURL(file).href };
  return { uri: file.split('/').map(encodeURIComponent).join('/'), uriBaseId: ROOT_ID };
}

function locationOf({ file, line, column, endLine, endColumn }: ReportedFinding): Sarif.Location {
  // Code scanning services need a line, even for a finding about a whole file.
  const region =
    line > 0
      ? { startLine: line, startColumn: Math.max(1, column), endLine, endColumn }
      : { startLine: 1 };
  return { physicalLocation: { artifactLocation: artifactAt(file), region } };
}

function codeFlowsOf({ trace }: ReportedFinding): Sarif.CodeFlow[] | undefined {
  if (trace.length < 2) return undefined;
  const locations = trace.map(({ file, line, note }) => ({
    location: {
      physicalLocation: { artifactLocation: artifactAt(file), region: { startLine: line } },
      message: { text: note },
    },
  }));
  return [{ threadFlows: [{ locations }] }];
}

function relatedTo({ alsoAt = [], reaches = [] }: ReportedFinding): Sarif.Location[] | undefined {
  const locations = [...alsoAt, ...reaches].map(({ file, line, note }, id) => ({
    id,
    physicalLocation: { artifactLocation: artifactAt(file), region: { startLine: line } },
    message: { text: note },
  }));
  return locations.length > 0 ? locations : undefined;
}

function fixesOf({
  edits: sure,
  suggestedEdits,
  editTitle = '',
}: ReportedFinding): Sarif.Fix[] | undefined {
  const edits = sure ?? suggestedEdits;
  if (!edits) return undefined;
  const artifactChanges = [...new Set(edits.map(({ file }) => file))].map((file) => ({
    artifactLocation: artifactAt(file),
    replacements: edits
      .filter((edit) => edit.file === file)
      .map(({ line, column, endLine, endColumn, text }) => ({
        deletedRegion: { startLine: line, startColumn: column, endLine, endColumn },
        insertedContent: { text },
      })),
  }));
  return [
    { description: { text: sure ? editTitle : `Suggestion: ${editTitle}` }, artifactChanges },
  ];
}

/** No line number goes in, so a finding keeps its identity when code above it changes. */
function fingerprinter(): (finding: ReportedFinding) => string {
  const repeats = new Map<string, number>();
  return ({ rule, file, snippet }) => {
    const hash = createHash('sha256').update([rule, file, snippet].join('\n')).digest('hex');
    repeats.set(hash, (repeats.get(hash) ?? 0) + 1);
    return `${hash.slice(0, 32)}:${repeats.get(hash)}`;
  };
}

function invocationOf({ contracts }: Report): Sarif.Invocation {
  const failures = contracts.flatMap(failuresOf);
  const notes = contracts.flatMap((each) => each.notes.map((note) => `${each.entry}: ${note}`));
  return {
    executionSuccessful: failures.length === 0,
    toolExecutionNotifications: [
      ...failures.map((text) => ({ level: 'error' as const, message: { text } })),
      ...notes.map((text) => ({ level: 'note' as const, message: { text } })),
    ],
  };
}

export function toSarif(report: Report): Sarif.Log {
  const { findings } = report;
  const worstOfEachRule = findings.filter(
    ({ rule }, index) => findings.findIndex((other) => other.rule === rule) === index,
  );
  const rules = worstOfEachRule.map(({ rule, severity, fix, tool }) => ({
    id: rule,
    help: { text: fix },
    defaultConfiguration: { level: LEVELS[severity] },
    properties: { tags: [tool] },
  }));
  const fingerprintOf = fingerprinter();
  const results = findings.map((finding): Sarif.Result => ({
    ruleId: finding.rule,
    ruleIndex: rules.findIndex(({ id }) => id === finding.rule),
    level: LEVELS[finding.severity],
    message: { text: `${finding.why} Fix: ${finding.fix}` },
    locations: [locationOf(finding)],
    codeFlows: codeFlowsOf(finding),
    relatedLocations: relatedTo(finding),
    fixes: fixesOf(finding),
    partialFingerprints: { 'evernodeFinding/v1': fingerprintOf(finding) },
  }));
  const run: Sarif.Run = {
    tool: { driver: { name: 'evernode-mcp', version: VERSION, rules } },
    invocations: [invocationOf(report)],
    originalUriBaseIds: { [ROOT_ID]: { uri: pathToFileURL(path.resolve() + path.sep).href } },
    columnKind: 'utf16CodeUnits',
    results,
  };
  return { $schema: SCHEMA, version: '2.1.0', runs: [run] };
}
