import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { defineResource, defineResourceSet, packagePath } from '../../core/index.js';
import type { ResourceDefinition } from '../../core/index.js';
import { API_RULES } from './api-rules/extension-point.js';
import { RULES, type Rule } from './rule.js';

/** Findings that the checker makes by itself, with no rule. */
const CHECKER_FINDINGS = [
  'parse-error',
  'invalid-suppression',
  'unanalysed-code',
  'outdated-runtime',
];

const FOLDERS = {
  check_determinism: ['rules', 'rules/strict'],
  check_contract_api: ['api-rules'],
};

type Checker = keyof typeof FOLDERS;
type Described = Pick<Rule, 'id'> & Partial<Rule>;

/** For a rule that has no page. Its first source stands in for `{{source}}`. */
function outlineOf({ id, severity, why, fix, sources: [first] = [] }: Described): string {
  const source = first?.call ?? first?.construct ?? first?.read ?? first?.method ?? 'The source';
  const text = `# ${id}\n\nSeverity: ${severity}.\n\n${why}\n\n## Fix\n\n${fix}\n`;
  return text.replaceAll('{{source}}', () => source);
}

async function pageOf(rule: Described, tool: Checker): Promise<string> {
  if (rule.page) return rule.page;
  const shipped = FOLDERS[tool]
    .map((folder) => packagePath('plugins', 'determinism', folder, `${rule.id}.md`))
    .find((file) => existsSync(file));
  return shipped ? readFile(shipped, 'utf8') : outlineOf(rule);
}

function resourceOf(rule: Described, tool: Checker): ResourceDefinition {
  return defineResource({
    uri: `evernode://rules/${tool}/${rule.id}`,
    name: rule.id,
    title: `${tool}: ${rule.id}`,
    description: `What the finding ${rule.id} means, and how to fix it.`,
    mimeType: 'text/markdown',
    read: () => pageOf(rule, tool),
  });
}

/** One page for each rule, whichever plugin adds it. */
export const rulePages = defineResourceSet({
  inject: { rules: RULES, apiRules: API_RULES },
  list({ rules, apiRules }) {
    const own = CHECKER_FINDINGS.filter((id) => !rules.some((rule) => rule.id === id)).map(
      (id) => ({ id }),
    );
    return [
      ...[...rules, ...own].map((rule) => resourceOf(rule, 'check_determinism')),
      ...apiRules.map((rule) => resourceOf(rule, 'check_contract_api')),
    ];
  },
});
