import { defineExtensionPoint, describeIssues, z } from '../../core/index.js';

/** Paths relative to the project's root, and their text. */
export type ProjectFiles = Record<string, string>;

export interface TemplateDefinition {
  /** Lower case, such as `dutch_auction`. */
  name: string;
  description: string;
  /**
   * Words and phrases that point to this template by themselves, for recommend_pattern. Word
   * endings do not matter. In a phrase, `a|b` is either word, `a-b` is both in a row, `#` is
   * any number, `=word` takes no other ending, and `...` skips up to six words. `x & y` needs both
   * phrases, in any order in one sentence, and counts as two.
   */
  keywords: readonly string[];
  /** Words that only suggest it: two of them count as one keyword. */
  hints?: readonly string[];
  /**
   * The files, or the folder that holds them, as an absolute path or a file URL. `{{name}}` and
   * `{{admin}}` in them are filled in. In a folder, `_gitignore` and `_package.json` stand for
   * `.gitignore` and `package.json`, which npm would drop or obey.
   */
  files: Readonly<ProjectFiles> | string | URL;
  /**
   * Puts the shared runtime under `files`, which then need only src/contract.js. `money` adds the
   * books and the payout queue.
   */
  runtime?: 'basic' | 'money';
  /** Returned with the generated project. */
  notes?: readonly string[];
  /** What the contract keeps, in a sentence. */
  stateModel?: string;
  /** What could break consensus in this kind of contract. */
  determinismNotes?: readonly string[];
  /** True if the contract agrees on outside data. */
  isOracle?: boolean;
}

const PATH_PART = /^(?!\.{1,2}$)[^\\/:\0]+$/;
const words = z.array(z.string().regex(/[\p{L}\p{N}]/u, 'must hold a word'));

const projectFiles = z.record(z.string(), z.string()).superRefine((files, context) => {
  for (const path of Object.keys(files)) {
    if (path.split('/').every((part) => PATH_PART.test(part))) continue;
    context.addIssue(`"${path}" must be a relative path, with "/", that stays in the project`);
  }
});

const templateSchema = z.object({
  name: z.string().regex(/^[a-z][a-z0-9_-]{0,63}$/, 'must be lower case, such as "dutch_auction"'),
  description: z.string().min(1),
  keywords: words,
  hints: words.optional(),
  runtime: z.enum(['basic', 'money']).optional(),
  notes: z.array(z.string()).optional(),
  stateModel: z.string().optional(),
  determinismNotes: z.array(z.string()).optional(),
  isOracle: z.boolean().optional(),
});
const inlineTemplateSchema = templateSchema.extend({ files: projectFiles });

export function isFolder(files: TemplateDefinition['files']): files is string | URL {
  return typeof files === 'string' || files instanceof URL;
}

export const TEMPLATES = defineExtensionPoint<TemplateDefinition>({
  name: 'templates',
  owner: 'templates',
  keyOf: ({ name }) => name,
  validate(template) {
    const schema = isFolder(template.files) ? templateSchema : inlineTemplateSchema;
    const { error } = schema.safeParse(template, { jitless: true });
    if (error) throw new Error(describeIssues(error, template));
  },
});

export function defineTemplate(definition: TemplateDefinition): TemplateDefinition {
  return definition;
}
