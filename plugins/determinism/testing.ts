import assert from 'node:assert/strict';
import * as nodeTest from 'node:test';
import { check } from './check.js';
import { fix } from './fixes/fix.js';
import { validateRule, type Rule, type Sink } from './rule.js';
import type { Finding, Severity } from '../hotpocket/index.js';

export interface ValidCase {
  name: string;
  /** One file. Give this, `body` or `files`. */
  code?: string;
  /** Statements to run in a contract's function, with `ctx` and a `user`. Lines count from 1. */
  body?: string;
  files?: Record<string, string>;
  entry?: string;
}

/** Only the fields that are given are compared. */
export interface ExpectedFinding {
  line?: number;
  column?: number;
  file?: string;
  severity?: Severity;
  /** The line of the last step of the trace. */
  sinkLine?: number;
  why?: RegExp;
  fix?: RegExp;
}

export interface InvalidCase extends ValidCase {
  /** In the order of the report: worst first, then by position. */
  findings: readonly ExpectedFinding[];
  /** What the changed files hold once the rule's edits, suggestions too, are applied. */
  fixed?: RegExp;
}

export interface TestRunner {
  describe(name: string, define: () => void): unknown;
  it(name: string, test: () => Promise<void>): unknown;
}

export interface RuleTests {
  /** The rule reports nothing in these, or only sources that it finds harmless. */
  valid: readonly ValidCase[];
  invalid: readonly InvalidCase[];
  /** Sinks to add to the built-in ones. */
  sinks?: readonly Sink[];
  /** Rules to run as well, such as one with sources for a rule that has only sinks. */
  alongside?: readonly Rule[];
  /** Defaults to the global `describe` and `it`, and else to those of node:test. */
  runner?: TestRunner;
}

function inContract(body: string): string {
  const start = "new (require('hotpocket-nodejs-contract').Contract)().init(async (ctx) => {";
  return `${start} const [user] = ctx.users.list(); ${body}\n}, 'json', true);`;
}

const sourceOf = ({ code, body }: ValidCase): string | undefined =>
  body === undefined ? code : inContract(body);

function rulesOf(rule: Rule, { sinks = [], alongside = [] }: RuleTests): Rule[] {
  return [{ ...rule, sinks: [...(rule.sinks ?? []), ...sinks] }, ...alongside];
}

async function fixedText(rule: Rule, tests: RuleTests, testCase: ValidCase): Promise<string> {
  const { entry, files = { [entry ?? 'contract.js']: sourceOf(testCase) ?? '' } } = testCase;
  const fixes = await fix(
    { files, entry, unsafe: true },
    { rules: rulesOf(rule, tests), apiRules: [] },
  );
  return Object.values(fixes.files).join('\n');
}

async function findingsOf(rule: Rule, tests: RuleTests, testCase: ValidCase): Promise<Finding[]> {
  const { files, entry } = testCase;
  const [source, rules] = [sourceOf(testCase), rulesOf(rule, tests)];
  const { findings } = await check({ source, files, entry, strict: rule.strict }, rules);
  const fault = findings.find((finding) => finding.rule === 'parse-error');
  assert.equal(fault?.why, undefined);
  return findings.filter((finding) => rules.some(({ id }) => id === finding.rule));
}

function listed(findings: readonly Finding[]): string {
  const lines = findings.map(({ file, line, severity, why }) => {
    return `  ${file}:${line} ${severity}: ${why}`;
  });
  return `Found ${findings.length}:\n${lines.join('\n')}`;
}

function compare(finding: Finding, { why, fix: advice, ...fields }: ExpectedFinding): void {
  const actual: Record<string, unknown> = { ...finding, sinkLine: finding.trace?.at(-1)?.line };
  for (const [field, value] of Object.entries(fields)) {
    const problem = `Expected ${field} ${value}, not ${actual[field]}. ${listed([finding])}`;
    assert.equal(actual[field], value, problem);
  }
  if (why) assert.match(finding.why, why);
  if (advice) assert.match(finding.fix, advice);
}

function refuseDuplicates(cases: readonly ValidCase[]): void {
  const seen = new Set<string>();
  for (const { name, code, body, files, entry } of cases) {
    for (const key of [name, JSON.stringify([code, body, files, entry])]) {
      assert.ok(!seen.has(key), `The case "${name}" repeats the name or code of another.`);
      seen.add(key);
    }
  }
}

function defaultRunner(): TestRunner {
  const { describe, it } = globalThis as Partial<TestRunner>;
  return describe && it ? { describe, it } : nodeTest;
}

/** Defines one test for each case. */
export function testRule(rule: Rule, tests: RuleTests): void {
  validateRule(rule);
  refuseDuplicates([...tests.valid, ...tests.invalid]);
  const { describe, it } = tests.runner ?? defaultRunner();
  // A flow rule lists harmless sources as low. They count only where a case expects a low finding.
  const unlessHarmless = (findings: Finding[]): Finding[] =>
    findings.filter(
      ({ severity }) => severity !== 'low' || rule.visitor || rule.severity === 'low',
    );

  describe(rule.id, () => {
    for (const testCase of tests.valid) {
      it(`accepts: ${testCase.name}`, async () => {
        const findings = unlessHarmless(await findingsOf(rule, tests, testCase));
        assert.equal(findings.length, 0, listed(findings));
      });
    }
    for (const testCase of tests.invalid) {
      it(`reports: ${testCase.name}`, async () => {
        const expected = testCase.findings;
        assert.ok(expected.length > 0, 'An invalid case must expect a finding.');
        const all = await findingsOf(rule, tests, testCase);
        const findings = expected.some(({ severity }) => severity === 'low')
          ? all
          : unlessHarmless(all);
        assert.equal(findings.length, expected.length, listed(findings));
        findings.forEach((finding, index) => compare(finding, expected[index] ?? {}));
        if (testCase.fixed) assert.match(await fixedText(rule, tests, testCase), testCase.fixed);
      });
    }
  });
}
