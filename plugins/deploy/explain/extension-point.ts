import { defineExtensionPoint, describeIssues, z } from '../../../core/index.js';

/**
 * `cause` names what went wrong. `symptom` follows from something else, and is listed last.
 * `fallback` is a broad guess, used only for text that no other entry explains.
 */
export const ERROR_KINDS = ['cause', 'fallback', 'symptom'] as const;
export type ErrorKind = (typeof ERROR_KINDS)[number];

export interface ErrorEntry {
  id: string;
  /**
   * Any of these. Text matches whole words, in any letter case. A pattern sees the log with
   * colours removed and each run of white space, line breaks too, as one space.
   */
  match: readonly (string | RegExp)[];
  cause: string;
  fix: string;
  /** For a message that a host's operator can get too, where `fix` is for a tenant. */
  operatorFix?: string;
  /** `cause` by default. */
  kind?: ErrorKind;
  /** Text that, later in the log, shows that the trouble has passed. */
  clearedBy?: string;
}

export interface ErrorCatalogue {
  id: string;
  /** A function is called on first use, which keeps a large catalogue out of start-up. */
  entries: readonly ErrorEntry[] | (() => Promise<readonly ErrorEntry[]>);
}

export function checkEntries(entries: unknown): void {
  const text = z.string().trim().min(1);
  const entry = z.strictObject({
    id: text,
    match: z.array(z.union([text, z.instanceof(RegExp)])).min(1),
    cause: text,
    fix: text,
    operatorFix: text.optional(),
    kind: z.enum(ERROR_KINDS).optional(),
    clearedBy: text.optional(),
  });
  const { error } = z.object({ entries: z.array(entry) }).safeParse({ entries }, { jitless: true });
  if (error) throw new Error(describeIssues(error, { entries }));
}

export const ERROR_CATALOGUES = defineExtensionPoint<ErrorCatalogue>({
  name: 'deploy.error-catalogues',
  owner: 'deploy',
  keyOf: ({ id }) => id,
  validate({ id, entries }) {
    if (typeof id !== 'string' || id === '') throw new Error('a catalogue needs an id.');
    if (typeof entries !== 'function') checkEntries(entries);
  },
});

export function defineErrorCatalogue(catalogue: ErrorCatalogue): ErrorCatalogue {
  return catalogue;
}
