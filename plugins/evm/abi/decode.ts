import {
  decodeAbiParameters,
  decodeErrorResult,
  decodeEventLog,
  toEventSelector,
  toFunctionSelector,
} from 'viem';
import type { Abi, AbiParameter, Hex } from 'viem';
import { oneLine } from '../errors.js';
import type { DecodedCall, NamedValue } from '../schemas/outputs.js';
import { functionsOf } from './parse-abi.js';
import { STANDARD_ABI } from './standard-abi.js';

const PANICS: Record<string, string> = {
  1: 'an assertion failed',
  17: 'arithmetic overflow or underflow',
  18: 'division by zero',
  33: 'a value is not in its enum',
  49: 'pop from an empty array',
  50: 'an array index is out of bounds',
  65: 'too much memory was allocated',
};
const OFFCHAIN_LOOKUP = '0x556f1830';

interface Signed {
  name: string;
  inputs: readonly AbiParameter[];
}

/** The type with its tuples spelled out, as in a signature. */
export function typeOf(parameter: AbiParameter): string {
  return 'components' in parameter
    ? parameter.type.replace('tuple', `(${parameter.components.map(typeOf).join(',')})`)
    : parameter.type;
}

export const signatureOf = ({ name, inputs }: Signed): string =>
  `${name}(${inputs.map(typeOf).join(',')})`;

export const describeParameter = (parameter: AbiParameter): { name: string; type: string } => ({
  name: parameter.name ?? '',
  type: typeOf(parameter),
});

export const listParameters = (parameters: readonly AbiParameter[]): string =>
  parameters.map((parameter) => `${typeOf(parameter)} ${parameter.name ?? ''}`.trim()).join(', ');

function toJson(value: unknown): unknown {
  if (typeof value === 'bigint' || typeof value === 'number') return String(value);
  if (Array.isArray(value)) return value.map(toJson);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, toJson(item)]));
}

const nameValues = (
  parameters: readonly AbiParameter[],
  values: readonly unknown[],
): NamedValue[] =>
  parameters.map((parameter, index) => ({
    ...describeParameter(parameter),
    value: toJson(values[index]),
  }));

const toCall = (item: Signed, args: NamedValue[]): DecodedCall => ({
  name: item.name,
  signature: signatureOf(item),
  args,
});

/** Bytes come from strangers, and need not fit the ABI that claims them. */
function attempt<T>(decode: () => T): T | undefined {
  try {
    return decode();
  } catch {
    return undefined;
  }
}

export function decodeValues(
  parameters: readonly AbiParameter[],
  data: Hex,
): NamedValue[] | undefined {
  if (parameters.length === 0) return [];
  return attempt(() => nameValues(parameters, decodeAbiParameters(parameters, data)));
}

export function decodeCall(data: Hex, abi: Abi): DecodedCall | undefined {
  const item = functionsOf([...abi, ...STANDARD_ABI]).find((entry) =>
    data.startsWith(toFunctionSelector(entry)),
  );
  const args = item && decodeValues(item.inputs, `0x${data.slice(10)}`);
  return args && toCall(item, args);
}

export function decodeLog(
  { topics, data }: { topics: Hex[]; data: Hex },
  abi: Abi,
): DecodedCall | undefined {
  // ERC-20 and ERC-721 give Transfer one selector, and differ in how many fields are indexed.
  const event = [...abi, ...STANDARD_ABI]
    .filter((entry) => entry.type === 'event')
    .filter(({ inputs }) => inputs.filter(({ indexed }) => indexed).length === topics.length - 1)
    .find((entry) => toEventSelector(entry) === topics[0]);
  if (!event) return undefined;
  return attempt(() => {
    const inputs = event.inputs.map((input, index) => ({ ...input, name: `field${index}` }));
    const { args = {} } = decodeEventLog({
      abi: [{ ...event, inputs }],
      data,
      topics: topics as [Hex],
    });
    return toCall(
      event,
      nameValues(
        event.inputs,
        inputs.map(({ name }) => Reflect.get(args, name)),
      ),
    );
  });
}

/** Such as `transfer(to: 0x…, value: 5)`. Text is quoted, so that it cannot pass for our words. */
export function formatCall({ name, args }: Pick<DecodedCall, 'name' | 'args'>): string {
  const shown = args.map(({ name: label, type, value }) => {
    const text = typeof value === 'string' && type !== 'string' ? value : JSON.stringify(value);
    return `${label ? `${label}: ` : ''}${oneLine(text, 120)}`;
  });
  return `${name}(${shown.join(', ')})`;
}

/** Why a call failed, from the bytes that it reverted with. */
export function decodeRevert(data: Hex | undefined, abi: Abi): string | undefined {
  if (!data || data === '0x') return undefined;
  if (data.startsWith(OFFCHAIN_LOOKUP))
    return 'the contract asks for an off-chain lookup, which this server never makes';
  const error = attempt(() => decodeErrorResult({ abi: [...abi, ...STANDARD_ABI], data }));
  if (!error) return `the error ${data.slice(0, 10)}, which is not in the ABI`;
  const { name, inputs } = error.abiItem as Signed;
  const [first] = error.args ?? [];
  if (name === 'Error') return JSON.stringify(oneLine(String(first)));
  if (name === 'Panic') return `${PANICS[String(first)] ?? 'a panic'} (Panic ${String(first)})`;
  return formatCall({ name, args: nameValues(inputs, error.args ?? []) });
}
