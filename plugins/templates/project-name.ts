export const DEFAULT_NAME = 'mycontract';
const MAX_LENGTH = 64;

/** A valid npm name of letters, digits, "-" and "_": safe in code, comments, JSON and a shell. */
export function toProjectName(text: string): string {
  const name = text
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9_]+/g, '-')
    .replace(/^[-_]+/, '')
    .slice(0, MAX_LENGTH)
    .replace(/-$/, '');
  return name || DEFAULT_NAME;
}
