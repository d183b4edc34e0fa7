import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { ESLint, Linter, Rule as EslintRule, SourceCode } from 'eslint';
import { createSyncFn } from 'synckit';
import { packagePath, VERSION } from '../../../core/index.js';
import { apiRules } from '../api-rules/index.js';
import { flowRules } from '../rules/index.js';
import { REPEATED_RULE } from '../schemas.js';
import type { Problem, problemsIn } from './problems.js';

const NAMESPACE = 'evernode';
const SEVERITIES = new Map([
  ...[...flowRules, ...apiRules]
    .filter(({ id, severity }) => id !== REPEATED_RULE && severity !== 'low')
    .map(({ id, severity }) => [id, severity] as const),
  ['unanalysed-code', 'medium'],
]);

// ESLint's rules cannot wait, and reading a project must, so the engine runs in a thread.
let ask: ((...args: Parameters<typeof problemsIn>) => Problem[]) | undefined;
const known = new WeakMap<SourceCode, Problem[]>();

/** One check serves all the rules. */
function problemsOf({ sourceCode, physicalFilename, cwd }: EslintRule.RuleContext): Problem[] {
  ask ??= createSyncFn<typeof problemsIn>(packagePath('dist', 'eslint-worker.js'));
  const problems =
    known.get(sourceCode) ?? ask({ file: physicalFilename, text: sourceCode.text, cwd });
  known.set(sourceCode, problems);
  return problems;
}

function pageOf(id: string): string {
  const pages = ['rules', 'api-rules'].map((folder) =>
    packagePath('plugins', 'determinism', folder, `${id}.md`),
  );
  return pathToFileURL(pages.find((page) => existsSync(page)) ?? '').href;
}

function report(
  context: EslintRule.RuleContext,
  { message, loc, edits, suggestion }: Problem,
): void {
  const fix: EslintRule.ReportFixer = (fixer) =>
    edits.map(({ start, end, text }) => fixer.replaceTextRange([start, end], text));
  const remedy = suggestion ? { suggest: [{ desc: suggestion, fix }] } : { fix };
  context.report({ loc, message, ...(edits.length > 0 && remedy) });
}

function ruleFor(id: string): EslintRule.RuleModule {
  return {
    meta: {
      type: 'problem',
      docs: { description: `The finding ${id} of evernode-mcp check`, url: pageOf(id) },
      fixable: 'code',
      hasSuggestions: true,
      schema: [],
    },
    create: (context) => ({
      Program() {
        for (const problem of problemsOf(context))
          if (problem.rule === id) report(context, problem);
      },
    }),
  };
}

const recommended: Linter.Config = {
  name: `${NAMESPACE}/recommended`,
  rules: Object.fromEntries(
    [...SEVERITIES].map(([id, severity]) => [
      `${NAMESPACE}/${id}`,
      severity === 'high' ? 'error' : 'warn',
    ]),
  ),
};

const plugin: ESLint.Plugin & { configs: { recommended: Linter.Config } } = {
  meta: { name: 'evernode-mcp-kernel', version: VERSION, namespace: NAMESPACE },
  rules: Object.fromEntries([...SEVERITIES.keys()].map((id) => [id, ruleFor(id)])),
  configs: { recommended },
};
recommended.plugins = { [NAMESPACE]: plugin };

export default plugin;
