import { parseAbi as parseSignatures, type Abi, type AbiFunction, type AbiParameter } from 'viem';
import { describeIssues, KernelError, messageOf, z, type ToolError } from '../../../core/index.js';
import { oneLine } from '../errors.js';

// Names reach summaries that people confirm, so an ABI may not smuggle a sentence in as one.
const identifier = z.string().regex(/^[\w$]{0,128}$/, 'expected an identifier');
const SOLIDITY_TYPE = /^(address|bool|string|function|tuple|bytes\d{0,2}|u?int\d{0,3})(\[\d*\])*$/;

const parameter: z.ZodType<AbiParameter> = z.lazy(() =>
  z
    .object({
      name: identifier.optional(),
      type: z
        .string()
        .regex(SOLIDITY_TYPE, 'expected a Solidity type')
        .transform((type) => type.replace(/^(u?int)\b/, '$1256')),
      indexed: z.boolean().optional(),
      components: z.array(parameter).optional(),
    })
    .refine(
      ({ type, components }) => components || !type.startsWith('tuple'),
      'expected components',
    ),
);

const item = z
  .object({
    type: z
      .enum(['function', 'constructor', 'event', 'error', 'fallback', 'receive'])
      .default('function'),
    name: identifier.default(''),
    inputs: z.array(parameter).default([]),
    outputs: z.array(parameter).default([]),
    anonymous: z.boolean().optional(),
    stateMutability: z.enum(['pure', 'view', 'nonpayable', 'payable']).optional(),
    constant: z.boolean().optional(),
    payable: z.boolean().optional(),
  })
  // Compilers before 0.4.16 wrote two flags in place of stateMutability.
  .transform(({ constant, payable, stateMutability, ...rest }) => ({
    ...rest,
    stateMutability: stateMutability ?? (constant ? 'view' : payable ? 'payable' : 'nonpayable'),
  }));

const items = z.array(item).min(1);

function toItems(value: unknown): unknown {
  if (typeof value === 'string') {
    const text = value.trim();
    if (/^[[{]/.test(text)) return toItems(JSON.parse(text));
    return toItems(text.split(/[\r\n]+|;(?![^{]*\})/).filter((line) => line.trim()));
  }
  if (Array.isArray(value)) {
    if (!value.every((line) => typeof line === 'string')) return value;
    const hasKeyword = /^(function|event|error|struct|constructor|fallback|receive)\b/;
    const lines = value.map((line) => line.trim());
    return parseSignatures(
      lines.map((line) => (hasKeyword.test(line) ? line : `function ${line}`)),
    );
  }
  const { abi } = (value ?? {}) as { abi?: unknown };
  return abi === undefined ? [value] : toItems(abi);
}

/** Reads a JSON ABI, a build artifact that holds one, or signatures, one a line. */
export function parseAbi(value: unknown): Abi {
  const refuse = (problem: string): ToolError =>
    new KernelError('INVALID_ARGUMENTS', `The ABI cannot be read: ${oneLine(problem)}`, {
      hint: 'Give a JSON ABI, or signatures such as "function balanceOf(address) view returns (uint256)".',
    });
  let candidate: unknown;
  try {
    candidate = toItems(value);
  } catch (error) {
    throw refuse(messageOf(error).split('\n')[0] ?? '');
  }
  const { data, error } = items.safeParse(candidate);
  if (error) throw refuse(describeIssues(error, candidate));
  return data as Abi;
}

export const functionsOf = (abi: Abi): AbiFunction[] =>
  abi.filter((entry) => entry.type === 'function');

export function constructorOf(abi: Abi): { inputs: readonly AbiParameter[]; isPayable: boolean } {
  const found = abi.find((entry) => entry.type === 'constructor');
  return { inputs: found?.inputs ?? [], isPayable: found?.stateMutability === 'payable' };
}
