import type { SourceUnit } from 'solidity-ast';
import type { Abi } from 'viem';
import { importOptional, messageOf } from '../../../core/index.js';
import { EvmError, oneLine } from '../errors.js';
import type { CompilerMessage } from '../schemas/outputs.js';
import type { ReadImport } from './imports.js';
import { positionsIn } from './positions.js';

const MAX_MESSAGES = 50;
const MAX_ERRORS_SHOWN = 10;

interface SolcContract {
  abi: Abi;
  /** Missing if code generation failed. */
  evm?: {
    bytecode: { object: string; linkReferences: Record<string, object> };
    deployedBytecode: {
      object: string;
      immutableReferences?: Record<string, { start: number; length: number }[]>;
    };
  };
}

interface SolcOutput {
  errors?: {
    severity: CompilerMessage['severity'];
    message: string;
    sourceLocation?: { file: string; start: number };
  }[];
  sources?: Record<string, { ast?: SourceUnit }>;
  contracts?: Record<string, Record<string, SolcContract>>;
}

export interface SolcResult extends Omit<SolcOutput, 'errors'> {
  version: string;
  /** Errors first. */
  messages: CompilerMessage[];
}

export const errorsIn = (messages: readonly CompilerMessage[]): CompilerMessage[] =>
  messages.filter(({ severity }) => severity === 'error');

export const formatMessage = ({ file, line, column, severity, message }: CompilerMessage): string =>
  `${[file, line, column].filter(Boolean).join(':') || 'solc'}: ${severity}: ${message}`;

export const listErrors = (messages: readonly CompilerMessage[]): string =>
  errorsIn(messages).slice(0, MAX_ERRORS_SHOWN).map(formatMessage).join('\n');

/** solc refuses a byte order mark, and half of a surrogate pair. */
export const cleanSource = (source: string): string =>
  Buffer.from(source.replace(/^\uFEFF/, '').replace(/\r(?!\n)/g, '\n')).toString();

function toMessages(
  { errors = [] }: SolcOutput,
  sources: Record<string, string>,
  readImport?: ReadImport,
): CompilerMessage[] {
  const textOf = (file: string): string =>
    sources[file] ?? (readImport?.(file) as { contents?: string } | undefined)?.contents ?? '';
  return errors
    .filter(
      ({ severity, sourceLocation }) =>
        severity === 'error' || !sourceLocation || sourceLocation.file in sources,
    )
    .sort((a, b) => Number(b.severity === 'error') - Number(a.severity === 'error'))
    .slice(0, MAX_MESSAGES)
    .map(({ severity, message, sourceLocation: at }) => ({
      severity,
      message: oneLine(message, 600),
      file: at?.file,
      ...(at && at.start >= 0 && positionsIn(textOf(at.file))(at.start)),
    }));
}

/** Runs the bundled compiler. It blocks for seconds, so call it only from a task. */
export async function runSolc(
  sources: Record<string, string>,
  settings: object,
  readImport?: ReadImport,
): Promise<SolcResult> {
  const { default: solc } = await importOptional(() => import('solc'));
  const input = {
    language: 'Solidity',
    sources: Object.fromEntries(
      Object.entries(sources).map(([name, content]) => [name, { content }]),
    ),
    settings,
  };
  let output: SolcOutput;
  try {
    output = JSON.parse(solc.compile(JSON.stringify(input), readImport && { import: readImport }));
  } catch (error) {
    throw new EvmError(
      'COMPILE_FAILED',
      `The compiler gave up on this source: ${oneLine(messageOf(error))}.`,
      {
        hint: 'It may be too large or too deeply nested.',
      },
    );
  }
  return {
    version: String(solc.version()).replace(/\.Emscripten.*/, ''),
    messages: toMessages(output, sources, readImport),
    sources: output.sources,
    contracts: output.contracts,
  };
}
