import type { AbiParameter, Address } from 'viem';
import { clip, isToolError, KernelError, type ToolError } from '../../../core/index.js';
import { refuseSecret } from '../../../secrets/index.js';
import { EvmError } from '../errors.js';
import { scaleDecimal } from '../chain/amounts.js';
import { listParameters, typeOf } from './decode.js';

type ResolveAddress = (text: string) => Promise<Address>;

const STRING_OR_NUMBER = /"(?:[^"\\]+|\\.)*?"|-?\d+(?:\.\d+)?(?:e[+-]?\d+)?/gi;
const MAX_INTEGER_LENGTH = 100;

/** JSON in which every number arrives as its text, since a double cannot hold a uint256. */
function parseExactJson(text: string): unknown {
  try {
    // Checked first, so that the pattern only ever meets well-formed strings.
    JSON.parse(text);
    return JSON.parse(
      text.replace(STRING_OR_NUMBER, (token) => (token.startsWith('"') ? token : `"${token}"`)),
    );
  } catch {
    return undefined;
  }
}

function wrong(path: string, type: string, value: unknown, hint?: string): ToolError {
  const message = `${path} must be of type ${type}, and ${clip(JSON.stringify(value) ?? 'nothing')} is not.`;
  return new KernelError('INVALID_ARGUMENTS', message, { hint });
}

function toInteger(text: string, type: string, path: string): bigint {
  const digits = text.replace(/^-/, '');
  const size = /^0x[\da-f]+$/i.test(digits)
    ? BigInt(digits.toLowerCase())
    : scaleDecimal(digits, 0);
  if (typeof size !== 'bigint') {
    throw wrong(path, type, text, 'Give a whole number. Token amounts are in the smallest unit.');
  }
  const integer = digits === text ? size : -size;
  const bits = Number(/\d+/.exec(type)?.[0] ?? 256);
  const wrapped = type.startsWith('u')
    ? BigInt.asUintN(bits, integer)
    : BigInt.asIntN(bits, integer);
  if (wrapped !== integer) throw wrong(path, type, text, 'The number is out of range.');
  return integer;
}

async function toScalar(
  type: string,
  value: unknown,
  path: string,
  resolve: ResolveAddress,
): Promise<unknown> {
  if (type === 'string' && typeof value === 'string') {
    refuseSecret(value, path, 'A node sees every argument, and a transaction is public for good.');
    return value;
  }
  const text = typeof value === 'string' || typeof value === 'boolean' ? String(value).trim() : '';
  if (type === 'bool' && /^(true|false|0|1)$/i.test(text)) return /^(true|1)$/i.test(text);
  if (/^u?int/.test(type) && text && text.length <= MAX_INTEGER_LENGTH)
    return toInteger(text, type, path);
  if (type === 'address' && text) {
    return resolve(text).catch((error: unknown) => {
      if (isToolError(error)) error.message = `${path}: ${error.message}`;
      throw error;
    });
  }
  if (type.startsWith('bytes')) {
    const length = Number(type.slice('bytes'.length)) * 2;
    const digits = /^0x([\da-f]*)$/i.exec(text)?.[1];
    const fits =
      digits !== undefined && (length ? digits.length === length : digits.length % 2 === 0);
    if (fits) return `0x${digits.toLowerCase()}`;
    throw wrong(
      path,
      type,
      value,
      `Give 0x and ${length || 'an even number of'} hexadecimal digits.`,
    );
  }
  throw wrong(path, type, value);
}

/** A list as it is, or an object's values in the order of the parameters that its keys name. */
function inOrder(parameters: readonly AbiParameter[], value: unknown): unknown[] | undefined {
  if (Array.isArray(value)) return value;
  if (typeof value !== 'object' || value === null) return undefined;
  const byName = new Map(Object.entries(value));
  const isComplete =
    byName.size === parameters.length && parameters.every(({ name = '' }) => byName.has(name));
  return isComplete ? parameters.map(({ name = '' }) => byName.get(name)) : undefined;
}

async function toValue(
  parameter: AbiParameter,
  value: unknown,
  path: string,
  resolve: ResolveAddress,
): Promise<unknown> {
  const [, itemType, length] = /^(.*)\[(\d*)\]$/.exec(parameter.type) ?? [];
  if (itemType === undefined && !('components' in parameter))
    return toScalar(parameter.type, value, path, resolve);

  const container = typeof value === 'string' ? parseExactJson(value) : value;
  if (itemType === undefined) {
    const { components } = parameter as { components: readonly AbiParameter[] };
    const fields = inOrder(components, container);
    if (fields?.length !== components.length) throw wrong(path, typeOf(parameter), value);
    return toValues(components, fields, `${path}.`, resolve);
  }
  if (!Array.isArray(container) || (length && container.length !== Number(length))) {
    throw wrong(path, typeOf(parameter), value);
  }
  const values = [];
  for (const [index, item] of container.entries()) {
    values.push(
      await toValue({ ...parameter, type: itemType }, item, `${path}[${index}]`, resolve),
    );
  }
  return values;
}

async function toValues(
  parameters: readonly AbiParameter[],
  given: readonly unknown[],
  prefix: string,
  resolve: ResolveAddress,
): Promise<unknown[]> {
  const values = [];
  for (const [index, parameter] of parameters.entries()) {
    values.push(
      await toValue(parameter, given[index], prefix + (parameter.name || index + 1), resolve),
    );
  }
  return values;
}

export type GivenArguments = unknown[] | Record<string, unknown>;

/** The JSON of `field`: a list of arguments, or an object of them by name. */
export function readArguments(text: string | undefined, field: string): GivenArguments {
  const value = parseExactJson(text ?? '[]');
  if (typeof value === 'object' && value !== null) return value as GivenArguments;
  throw new KernelError('INVALID_ARGUMENTS', `${field} is not a JSON array.`, {
    hint: 'Write it like ["My Token", 1000, true], with double quotes around text and addresses.',
  });
}

/** Checks each argument against its parameter, and gives the values that viem encodes. */
export async function coerceArguments(
  callee: { name: string; inputs: readonly AbiParameter[] },
  given: GivenArguments,
  resolve: ResolveAddress,
): Promise<unknown[]> {
  const { name, inputs } = callee;
  const values = inOrder(inputs, given);
  if (values?.length === inputs.length) return toValues(inputs, values, 'Argument ', resolve);

  const count = Object.keys(given).length;
  const takes = `${name} takes (${listParameters(inputs)})`;
  if (count < inputs.length) {
    throw new EvmError(
      'MISSING_ARGUMENTS',
      `${takes}, and got ${count} of the ${inputs.length}. What are the values?`,
      {
        hint: 'Give them all as a JSON array, in that order.',
      },
    );
  }
  throw new KernelError(
    'INVALID_ARGUMENTS',
    `${takes}, and got ${values ? `${count} arguments` : 'other names'}.`,
  );
}
