const escapeBytes = (character: string): string =>
  [...Buffer.from(character)].map((byte) => `\\x${byte.toString(16).padStart(2, '0')}`).join('');

/** One bash word that stands for exactly this text, on one line. */
export function quote(value: string | number): string {
  const text = String(value);
  if (/^[\w@+:,./-]+$/.test(text)) return text;
  if (!/[\p{C}\p{Zl}\p{Zp}]/u.test(text)) return `'${text.replaceAll("'", String.raw`'\''`)}'`;
  return `$'${text.replace(/[\p{C}\p{Zl}\p{Zp}'\\!]/gu, escapeBytes)}'`;
}

/** Shell text that is safe as it is, such as a quoted variable. */
export interface Raw {
  raw: string;
}

export type Word = string | number | Raw;

/** Builds a command from a template, quoting every value that is not `Raw`. */
export function sh(parts: TemplateStringsArray, ...values: (Word | readonly Word[])[]): string {
  const render = (word: Word): string => (typeof word === 'object' ? word.raw : quote(word));
  return String.raw(parts, ...values.map((value) => [value].flat().map(render).join(' ')));
}

/** The value of a variable. The command fails, saying `whenUnset`, if it has none. */
export const variable = (name: string, whenUnset = ''): Raw => ({
  raw: `"\${${name}:?${whenUnset}}"`,
});

/** A folder's name in a form that no program takes for an option. */
export const asPath = (name: string): string => (name.startsWith('-') ? `./${name}` : name);
