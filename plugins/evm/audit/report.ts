import type { Finding } from '../schemas/outputs.js';
import type { Audit } from './audit.js';

export const DISCLAIMER =
  'An automated audit is no proof of safety: it can miss faults and report false ones. Have the contract reviewed before it holds value.';

function tally(findings: readonly Finding[]): string {
  const counts = ['high', 'medium', 'low'].map(
    (level) => `${findings.filter(({ severity }) => severity === level).length} ${level}`,
  );
  return findings.length > 0 ? `${counts.join(', ')} findings` : 'nothing';
}

/** `slither` is absent unless Slither ran to its end. */
export type Audits = Audit & { slither?: Finding[] };

export function summarizeAudit({ findings, slither, contracts, notes }: Audits): string {
  return [
    `The built-in rules found ${tally(findings)} in ${contracts.join(', ') || 'the source'}.`,
    slither && `Slither found ${tally(slither)}.`,
    notes.length > 0 && 'See the notes.',
  ]
    .filter(Boolean)
    .join(' ');
}

function formatFinding({
  severity,
  rule,
  contract,
  function: name,
  line,
  message,
  trace,
  fix,
}: Finding): string {
  const heading = `[${severity}] ${rule}, line ${line}, in ${[contract, name].filter(Boolean).join('.')}`;
  return [
    heading,
    message,
    ...trace.map((step) => `line ${step.line}: ${step.note}`),
    `Fix: ${fix}`,
  ].join('\n  ');
}

export function formatReport(title: string, audit: Audits, chainGptText?: string): string {
  const engine = chainGptText
    ? "ChainGPT, followed by the built-in rules on solc's AST"
    : "built-in rules on solc's AST";
  const sections = [
    `Audit of ${title}\nEngine: ${engine}${audit.slither ? ', and Slither' : ''}\n${DISCLAIMER}`,
    ...(chainGptText ? [`ChainGPT says:\n\n${chainGptText}`] : []),
    summarizeAudit(audit),
    ...[...audit.findings, ...(audit.slither ?? [])].map(formatFinding),
    ...audit.notes.map((note) => `Note: ${note}`),
  ];
  return `${sections.join('\n\n')}\n`;
}
