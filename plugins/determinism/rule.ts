import { defineExtensionPoint, describeIssues, z } from '../../core/index.js';
import type { Mend, MendContext, Site } from './mend.js';
import type { RuleContext, Visitor } from './rule-context.js';
import { SEVERITIES, type Severity } from '../hotpocket/index.js';

/** What is known about one argument of a call that may be a source. */
export interface Argument {
  /** The strings it may be. A part that is not known is `\0`. */
  readonly strings: readonly string[];
  /** Canonical names of the outside things it may be. */
  readonly names: readonly string[];
  /** True if it may be `undefined` or `null`. */
  readonly mayBeMissing: boolean;
  /** A property of an options object. */
  option(name: string): Argument;
}

export interface SourceUse {
  readonly args: readonly Argument[];
  /** The object before the dot. */
  readonly receiver: Argument;
  /** A variable of `process.env`. It is missing unless the contract has surely assigned it. */
  env(name: string): Argument;
}

const HAZARDS = [
  'concurrent-work',
  'timer-race',
  'npl-arrival',
  'npl-timeout',
  'directory-order',
  'private-read',
  'uncertain-path',
  'install-path',
  'date-text',
  'power',
  'volatile-sql',
  'zoned-sql',
  'volatile-shell',
  'stale-memory',
] as const;

/** A source that no name describes, and that the engine detects by itself. */
export type Hazard = (typeof HAZARDS)[number];

/**
 * Where a node-dependent value comes from. Names are canonical (`crypto.randomBytes`, however it
 * was imported); `()` stands for a call's result, and a final `*` for any ending.
 */
export interface Source {
  /** The result of calling this, with or without `new`. */
  call?: string;
  /** The result of calling this with `new`. It is tried before `call`. */
  construct?: string;
  /** The value of this property or global. */
  read?: string;
  /** The result of a method of this name, on anything that the project does not define. */
  method?: string;
  hazard?: Hazard;
  /** Only a pattern: it is not followed, and is reported with `strict: true` alone. */
  strict?: boolean;
  /** Narrows a call by its arguments. */
  when?(use: SourceUse): boolean;
  /** The call also writes its result into its first argument. */
  fillsArgument?: boolean;
  /** The call also leaves its result in the object before the dot. */
  fillsReceiver?: boolean;
  /** Whether the call throws differs between nodes too. */
  mayFail?: boolean;
  /** The call may change state by itself, whatever becomes of its result. */
  mayWrite?: boolean;
  /** These three replace the rule's own. */
  severity?: Severity;
  why?: string;
  fix?: string;
}

/** A call whose arguments, and whether it happens, must be the same on every node. */
export interface Sink {
  call: string;
  /** Ends the sentence "It reaches …". Defaults to the call's name. */
  label?: string;
}

export interface Rule {
  /** In kebab case. Suppression comments name it. */
  id: string;
  /** The severity of a report, or of a source that reaches a sink. */
  severity: Severity;
  /** `{{source}}` stands for the source's name. The engine adds where the value goes. */
  why: string;
  fix: string;
  /** Runs only with `strict: true`. */
  strict?: boolean;
  /** With `strict: true`, every source is reported at this severity or worse, whatever its flow. */
  strictSeverity?: Severity;
  /** False to leave out a source whose every use is harmless, which is otherwise listed as low. */
  listsHarmless?: boolean;
  /** The rule's page of wrong and right code, in Markdown. */
  page?: string;
  sources?: readonly Source[];
  sinks?: readonly Sink[];
  /** Called once a check. The visitor then sees every judged file. */
  visitor?(context: RuleContext): Visitor;
  /** Offers edits for a high or medium finding of the rule. They are dropped unless they remove it. */
  mend?(site: Site, context: MendContext): Mend;
}

const text = z.string().min(1);
const callback = z.custom((value) => typeof value === 'function', 'must be a function');

const sourceSchema = z
  .strictObject({
    call: text.optional(),
    construct: text.optional(),
    read: text.optional(),
    method: text.optional(),
    hazard: z.enum(HAZARDS).optional(),
    strict: z.boolean().optional(),
    when: callback.optional(),
    fillsArgument: z.boolean().optional(),
    fillsReceiver: z.boolean().optional(),
    mayFail: z.boolean().optional(),
    mayWrite: z.boolean().optional(),
    severity: z.enum(SEVERITIES).optional(),
    why: text.optional(),
    fix: text.optional(),
  })
  .refine(
    ({ call, construct, read, method, hazard }) =>
      [call, construct, read, method, hazard].filter(Boolean).length === 1,
    'needs exactly one of call, construct, read, method and hazard',
  );

const ruleSchema = z
  .strictObject({
    id: z.string().regex(/^[a-z][a-z0-9]*(-[a-z0-9]+)*$/, 'must be in kebab case'),
    severity: z.enum(SEVERITIES),
    why: text,
    fix: text,
    strict: z.boolean().optional(),
    strictSeverity: z.enum(SEVERITIES).optional(),
    listsHarmless: z.boolean().optional(),
    page: text.optional(),
    sources: z.array(sourceSchema).optional(),
    sinks: z.array(z.strictObject({ call: text, label: text.optional() })).optional(),
    visitor: callback.optional(),
    mend: callback.optional(),
  })
  .refine(
    ({ sources, sinks, visitor }) => sources ?? sinks ?? visitor,
    'needs sources, sinks or a visitor',
  );

export function defineRule(rule: Rule): Rule {
  return rule;
}

export function validateRule(rule: Rule): void {
  const { error } = ruleSchema.safeParse(rule, { jitless: true });
  if (error) throw new Error(`rule "${rule?.id}": ${describeIssues(error, rule)}`);
}

/** The rules of check_determinism. */
export const RULES = defineExtensionPoint<Rule>({
  name: 'determinism.rules',
  owner: 'determinism',
  keyOf: (rule) => rule.id,
  validate: validateRule,
});
