import type { Finding } from '../schemas/outputs.js';
import type { Audit } from './audit.js';

export const DISCLAIMER =
  'An automated audit is no proof of safety: it can miss faults and report false ones. Have the contract reviewed before it holds value.';

export function summarizeAudit({ findings, contracts, notes }: Audit): string {
  const counts = ['high', 'medium', 'low'].map(
    (level) => `${findings.filter(({ severity }) => severity === level).length} ${level}`,
  );
  const found = findings.length > 0 ? `${counts.join(', ')} findings` : 'nothing';
  return `The built-in rules found ${found} in ${contracts.join(', ') || 'the source'}.${notes.length > 0 ? ' See the notes.' : ''}`;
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

export function formatReport(title: string, audit: Audit, chainGptText?: string): string {
  const engine = chainGptText
    ? "ChainGPT, followed by the built-in rules on solc's AST"
    : "built-in rules on solc's AST";
  const sections = [
    `Audit of ${title}\nEngine: ${engine}\n${DISCLAIMER}`,
    ...(chainGptText ? [`ChainGPT says:\n\n${chainGptText}`] : []),
    summarizeAudit(audit),
    ...audit.findings.map(formatFinding),
    ...audit.notes.map((note) => `Note: ${note}`),
  ];
  return `${sections.join('\n\n')}\n`;
}
