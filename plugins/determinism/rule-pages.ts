import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { defineResource, defineResourceSet, packagePath } from '../../core/index.js';
import type { ResourceDefinition } from '../../core/index.js';
import { API_RULES } from './api-rules/extension-point.js';
import { RULES, type Rule } from './rule.js';

/** Findings that the checker makes by itself, with no rule. */
const CHECKER_FINDINGS = {
  'parse-error': 'A file does not parse.',
  'invalid-suppression': 'A suppression comment lacks a rule id or a reason.',
  'unanalysed-code': 'Code that the checker cannot read may run.',
};

const FOLDERS = {
  check_determinism: ['rules', 'rules/strict'],
  check_contract_api: ['api-rules'],
};

type Checker = keyof typeof FOLDERS;
type Described = Pick<Rule, 'id' | 'why'> & Partial<Rule>;

const whyOf = ({ why }: Described): string => why.replaceAll('{{source}}', 'The value');

async function pageOf(rule: Described, tool: Checker): Promise<string> {
  if (rule.page) return rule.page;
  const shipped = FOLDERS[tool]
    .map((folder) => packagePath('plugins', 'determinism', folder, `${rule.id}.md`))
    .find((file) => existsSync(file));
  if (shipped) return readFile(shipped, 'utf8');
  return `# ${rule.id}\n\nSeverity: ${rule.severity}.\n\n${whyOf(rule)}\n\n## Fix\n\n${rule.fix}\n`;
}

function resourceOf(rule: Described, tool: Checker): ResourceDefinition {
  return defineResource({
    uri: `evernode://rules/${tool}/${rule.id}`,
    name: rule.id,
    title: `${tool}: ${rule.id}`,
    description: whyOf(rule).split(/(?<=\.) /)[0],
    mimeType: 'text/markdown',
    read: () => pageOf(rule, tool),
  });
}

/** One page for each rule, whichever plugin adds it. */
export const rulePages = defineResourceSet({
  inject: { rules: RULES, apiRules: API_RULES },
  list({ rules, apiRules }) {
    const own = Object.entries(CHECKER_FINDINGS)
      .filter(([id]) => !rules.some((rule) => rule.id === id))
      .map(([id, why]) => ({ id, why }));
    return [
      ...[...rules, ...own].map((rule) => resourceOf(rule, 'check_determinism')),
      ...apiRules.map((rule) => resourceOf(rule, 'check_contract_api')),
    ];
  },
});
