import { Decimal } from 'decimal.js';
import type { Clause } from './clause.js';
import type { Token } from './tokens.js';

const DECIMALS_BELOW_COIN: Record<string, number> = { gwei: 9, wei: 18 };

export type Amount = { amount: string; doubt?: undefined } | { amount?: undefined; doubt: string };

/** The exact amount that a number stands for, or why it cannot be known. */
export function readAmount(clause: Clause, number: Token): Amount {
  const [before, after] = [clause.beside(number, -1), clause.beside(number, 1)];
  if (before?.currency || after?.currency) {
    return { doubt: 'I do not convert money into coins for a payment.' };
  }
  const isScaled = ['%', '/', 'k', 'm', 'percent', 'hundred', 'thousand', 'million'].includes(
    after?.word ?? '',
  );
  const isGrouped = /^[1-9]\d{0,2},\d{3}$/.test(number.raw);
  if (isScaled || isGrouped || !/^[-−]?\d*[.,]?\d+$/.test(number.raw)) {
    return {
      doubt: `"${number.raw}${isScaled ? after?.raw : ''}" can be read in more than one way.`,
    };
  }
  if (/^[-−]/.test(number.raw) || !/[1-9]/.test(number.raw)) {
    return { doubt: 'The amount must be more than zero.' };
  }
  const shift = DECIMALS_BELOW_COIN[after?.word ?? ''] ?? 0;
  // Built from text, a Decimal keeps every digit; arithmetic would round to 20.
  return { amount: new Decimal(`${number.raw.replace(',', '.')}e-${shift}`).toFixed() };
}

/** The numbers of a clause, but for a chain id. */
export const numbersOf = (clause: Clause): Token[] =>
  clause
    .all('number')
    .filter((number) => !/^(chain|id|chainid|erc)$/.test(clause.beside(number, -1)?.word ?? ''));
