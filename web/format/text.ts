// Controls, and the marks that hide text or turn it round. Tabs and line ends are left.
const HIDDEN = /[^\P{Cc}\t\n\r]|[\p{Bidi_Control}\u200b\u2060\ufeff\u{e0000}-\u{e007f}]/gu;

/** Spells out the characters with which a stranger's text could pass for another. */
export const revealHidden = (text: string): string =>
  text.replace(HIDDEN, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);

/** A contract's word for itself, cut down to an identifier before it joins the person's words. */
export const asName = (text: string): string => /[\w$]{1,64}/.exec(text)?.[0] ?? 'it';

export const shorten = (hex: string): string =>
  hex.length > 14 ? `${hex.slice(0, 6)}…${hex.slice(-4)}` : hex;

const CAPITALS = /^(abi|api|ens|eth|evm|evr|id|l1|mb|npl|ram|rpc|url|usd|xah)$/;

/** `gasPriceGwei` and `gas_price_gwei` both give "Gas price gwei". */
export function labelFor(key: string): string {
  const label = key
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[\s_]+/)
    .map((word) => (CAPITALS.test(word) ? word.toUpperCase() : word))
    .join(' ')
    .trim();
  return label.charAt(0).toUpperCase() + label.slice(1);
}

export const count = (amount: number, noun: string): string =>
  `${amount} ${noun}${amount === 1 ? '' : 's'}`;

export const asText = (value: unknown): string =>
  revealHidden(typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

/** Never in exponent form, which is how JavaScript writes a lease of 0.0000001 EVR. */
export const plainNumber = (value: number): string =>
  value.toLocaleString('en', { maximumSignificantDigits: 17, useGrouping: false });

/** An estimate to three digits: "0.37525232344332975 ETH" gives "0.375 ETH". */
export const roughly = (amount: string): string =>
  amount.replace(/^\d+\.\d+/, (number) => plainNumber(Number(Number(number).toPrecision(3))));

export const localTime = (iso: string): string =>
  new Date(iso).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
