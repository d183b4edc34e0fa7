import { contribute, definePlugin } from '../../core/index.js';
import { ERROR_CATALOGUES } from './explain/extension-point.js';
import { checkFilesTask } from './preflight/task.js';
import { checkDeployment } from './tools/check-deployment.js';
import { explainError } from './tools/explain-error.js';
import { generateDeployCommands } from './tools/generate-deploy-commands.js';

export { defineErrorCatalogue, ERROR_CATALOGUES } from './explain/extension-point.js';
export type { ErrorCatalogue, ErrorEntry } from './explain/extension-point.js';

export default definePlugin({
  id: 'deploy',
  apiVersion: 1,
  guide: [
    {
      order: 60,
      text: 'Run `npm install && npm run build`, then check_deployment until it is ready.',
    },
    {
      order: 70,
      text: 'generate_deploy_commands gives commands that the user runs, as leases spend EVR; explain_error reads a failure. No tool takes a secret, signs or spends.',
    },
  ],
  needs: ['hotpocket'],
  tools: [generateDeployCommands, checkDeployment, explainError],
  tasks: [checkFilesTask],
  extensionPoints: [ERROR_CATALOGUES],
  contributes: [
    contribute(ERROR_CATALOGUES, {
      id: 'evernode',
      entries: async () => (await import('./explain/catalogue/index.js')).ENTRIES,
    }),
  ],
  selfTest: async (context) => (await import('./self-test.js')).selfTest(context),
});
