import type { ContractDefinition } from 'solidity-ast';
import { KernelError } from '../../../core/index.js';
import { createImportReader, type ReadImport } from '../compiler/imports.js';
import { positionsIn, type Position } from '../compiler/positions.js';
import { cleanSource, errorsIn, formatMessage, runSolc } from '../compiler/solc.js';
import { oneLine } from '../errors.js';
import type { Finding } from '../schemas/outputs.js';
import { Access } from './access.js';
import type { Run } from './flow/effects.js';
import type { Site } from './flow/values.js';
import { walkContract } from './flow/walk-contract.js';
import { parseWithImports, SOURCE_NAME } from './parse.js';
import { Program } from './program.js';
import { RULES } from './rules/index.js';
import type { Report, Rule } from './rules/rule.js';
import { offsetOf } from './syntax.js';

const SEVERITIES = ['high', 'medium', 'low'];
const ON_THE_WAY = 'reached from here';

export interface AuditRequest {
  source: string;
  contractName?: string;
}

export interface Audit {
  contracts: string[];
  /** The gravest first. */
  findings: Finding[];
  /** What could not be checked. */
  notes: string[];
  /** The source with all that it imports, by name. Absent if an import is not at hand. */
  files?: Record<string, string>;
}

/** The named contract, or else all. An abstract base is audited as part of its heirs. */
function chooseContracts(program: Program, name?: string): ContractDefinition[] {
  const withCode = program.contracts.filter(({ contractKind }) => contractKind !== 'interface');
  const named = withCode.filter((contract) => contract.name.toLowerCase() === name?.toLowerCase());
  const isInherited = (base: ContractDefinition): boolean =>
    withCode.some((contract) => contract !== base && program.lineageOf(contract).includes(base));
  return named.length > 0
    ? named
    : withCode.filter((contract) => !(contract.abstract && isInherited(contract)));
}

function toFinding(
  rule: Rule,
  report: Report,
  { entry }: Run,
  contract: string,
  placesOf: (site: Site) => Position[],
): Finding[] {
  const { severity, message, site, related = [] } = report;
  const places = placesOf(site);
  const place = places.at(-1);
  // Wholly inside an import, it is not the author's to mend.
  if (!place) return [];
  const trace = [
    ...places.slice(0, -1).map(({ line }) => ({ line, note: ON_THE_WAY })),
    ...related.flatMap(({ site: other, note }) =>
      placesOf(other)
        .slice(-1)
        .map(({ line }) => ({ line, note })),
    ),
  ];
  const name = entry.name || (entry.nodeType === 'FunctionDefinition' ? entry.kind : undefined);
  return [
    { rule: rule.id, severity, contract, function: name, ...place, message, fix: rule.fix, trace },
  ];
}

/** A helper that pays is at fault once for each function that uses it badly. */
function identityOf({ rule, line, column, trace }: Finding): string {
  if (RULES.some(({ id, isInOneLine }) => id === rule && isInOneLine)) return `${rule}:${line}`;
  const way = trace.filter(({ note }) => note === ON_THE_WAY).map((step) => step.line);
  return [rule, line, column, ...way].join(':');
}

function gravestFirst(findings: readonly Finding[]): Finding[] {
  const rank = ({ severity }: Finding): number => SEVERITIES.indexOf(severity);
  const distinct = new Map<string, Finding>();
  for (const finding of findings.toSorted((a, b) => rank(a) - rank(b) || a.line - b.line)) {
    const key = identityOf(finding);
    if (!distinct.has(key)) distinct.set(key, finding);
  }
  return [...distinct.values()];
}

async function noteOnCompiling(source: string, readImport: ReadImport): Promise<string[]> {
  const settings = { outputSelection: { [SOURCE_NAME]: { '*': ['abi'] } } };
  const { messages, version } = await runSolc({ [SOURCE_NAME]: source }, settings, readImport);
  const [error] = errorsIn(messages);
  return error
    ? [
        `The source does not compile with solc ${version}, so it was audited from its syntax alone. ${oneLine(formatMessage(error))}`,
      ]
    : [];
}

export async function audit(request: AuditRequest): Promise<Audit> {
  const source = cleanSource(request.source);
  const readImport = await createImportReader(source);
  const parsed = await parseWithImports(source, readImport);
  const program = new Program(parsed);
  if (program.contracts.length === 0) {
    throw new KernelError(
      'NOT_FOUND',
      'The source defines no contract, so there is nothing to audit.',
    );
  }

  const contracts = chooseContracts(program, request.contractName);
  const positionAt = positionsIn(source);
  const placesOf = (site: Site): Position[] =>
    site.filter((node) => program.isOwn(node)).map((node) => positionAt(offsetOf(node)));
  const notes = await noteOnCompiling(source, readImport);
  if (parsed.missingImports.length > 0) {
    notes.push(
      `These imports are not at hand, so what they define was judged by name: ${oneLine(parsed.missingImports.join(', '), 500)}.`,
    );
  }
  if (contracts.length === 0)
    notes.push('The source holds only interfaces, which have no code to audit.');

  const findings: Finding[] = [];
  for (const contract of contracts) {
    const { runs, unfinished } = walkContract(program, contract);
    const context = { access: new Access(runs), program };
    notes.push(
      ...unfinished.map(
        ({ name }) =>
          `${contract.name}.${name} is too large to follow, and was audited only in part.`,
      ),
    );
    for (const run of runs) {
      for (const rule of RULES) {
        findings.push(
          ...rule
            .check(run, context)
            .flatMap((report) => toFinding(rule, report, run, contract.name, placesOf)),
        );
      }
    }
  }
  const files =
    parsed.missingImports.length > 0
      ? undefined
      : { ...parsed.importedTexts, [SOURCE_NAME]: source };
  return {
    contracts: contracts.map(({ name }) => name),
    findings: gravestFirst(findings),
    notes,
    files,
  };
}
