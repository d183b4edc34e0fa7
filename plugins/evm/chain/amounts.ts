import { formatUnits, maxUint256 } from 'viem';
import { clip, KernelError, type ToolError } from '../../../core/index.js';
import { NATIVE_DECIMALS, type Network } from './networks.js';

const DECIMAL = /^\+?(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d{1,3}))?$/i;

/** `text` times 10^decimals, exactly. Never rounds, unlike viem's parseUnits. */
export function scaleDecimal(text: string, decimals: number): bigint | 'malformed' | 'inexact' {
  const match = DECIMAL.exec(text);
  if (!match) return 'malformed';
  const [, whole = '', fraction = '', exponent = '0'] = match;
  const digits = BigInt(whole + fraction);
  const shift = decimals + Number(exponent) - fraction.length;
  const factor = 10n ** BigInt(Math.abs(shift));
  if (shift >= 0) return digits * factor;
  return digits % factor === 0n ? digits / factor : 'inexact';
}

interface Unit {
  decimals: number;
  symbol?: string;
}

const endsInSymbol = (text: string, { symbol = '' }: Unit): boolean =>
  /^\p{L}/u.test(symbol) && text.trim().toLowerCase().endsWith(symbol.toLowerCase());

/** An amount of a coin or token, in its smallest unit. The symbol may follow the number. */
export function parseAmount(text: string, unit: Unit): bigint {
  const { decimals, symbol = '' } = unit;
  const refuse = (problem: string, hint: string): ToolError =>
    new KernelError('INVALID_ARGUMENTS', `The amount "${clip(text)}" ${problem}.`, { hint });
  const trimmed = text.trim();
  const number = endsInSymbol(text, unit) ? trimmed.slice(0, -symbol.length).trim() : trimmed;

  if (/^[-−]/.test(number)) throw refuse('is negative', 'Give an amount of zero or more.');
  const units = scaleDecimal(number, decimals);
  if (units === 'malformed') {
    throw refuse(
      `is not a plain number${symbol ? ` of ${symbol}` : ''}`,
      'Write digits, with a point for decimals and no commas, such as 1250.5.',
    );
  }
  if (units === 'inexact') {
    throw refuse(
      `has more than ${decimals} decimals`,
      'Round it yourself: nothing is rounded for you.',
    );
  }
  if (units > maxUint256) throw refuse('is too large for 256 bits', 'Check the number.');
  return units;
}

/** In whole coins, unless the amount ends in `gwei` or `wei`. */
export function parseNative(text: string, { symbol }: Network): bigint {
  const coin = { symbol, decimals: NATIVE_DECIMALS };
  const others = [
    { symbol: 'gwei', decimals: 9 },
    { symbol: 'wei', decimals: 0 },
    ...(symbol === 'ETH' ? [{ ...coin, symbol: 'ether' }] : []),
  ];
  return parseAmount(text, others.find((unit) => endsInSymbol(text, unit)) ?? coin);
}

export const formatNative = (wei: bigint): string => formatUnits(wei, NATIVE_DECIMALS);
