import { contribute, definePlugin } from '../../core/index.js';
import { newCommand } from './commands/new.js';
import { upgradeCommand } from './commands/upgrade.js';
import { TemplatesError } from './errors.js';
import { buildPrompt } from './build-prompt.js';
import { BUILTIN_TEMPLATES } from './builtin/index.js';
import { TEMPLATES } from './template.js';
import { generateContract } from './tools/generate-contract.js';
import { listTemplates } from './tools/list-templates.js';
import { recommendPattern } from './tools/recommend-pattern.js';
import { upgradeProject } from './tools/upgrade-project.js';

export { defineTemplate, TEMPLATES, type TemplateDefinition } from './template.js';

export default definePlugin({
  id: 'templates',
  apiVersion: 1,
  guide: [
    {
      order: 10,
      text: 'recommend_pattern picks a template for a HotPocket dApp, and generate_contract makes the project. Read its README.md, and put the logic in src/contract.js.',
    },
  ],
  errors: TemplatesError,
  needs: ['hotpocket'],
  tools: [listTemplates, generateContract, recommendPattern, upgradeProject],
  commands: [newCommand, upgradeCommand],
  prompts: [buildPrompt],
  extensionPoints: [TEMPLATES],
  contributes: [contribute(TEMPLATES, ...BUILTIN_TEMPLATES)],
  selfTest: async (context) => (await import('./self-test.js')).selfTest(context),
});
