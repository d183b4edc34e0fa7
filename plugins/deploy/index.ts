import { contribute, definePlugin } from '../../core/index.js';
import { DeployError } from './errors.js';
import { ERROR_CATALOGUES } from './explain/extension-point.js';
import { dialerService } from './health/dialer-service.js';
import { checkFilesTask } from './preflight/task.js';
import { DEPLOY_SETTINGS } from './settings.js';
import { statusCommand } from './status/command.js';
import { checkDeployment } from './tools/check-deployment.js';
import { explainError } from './tools/explain-error.js';
import { generateDeployCommands } from './tools/generate-deploy-commands.js';
import { inspectCluster } from './tools/inspect-cluster.js';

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
    {
      order: 85,
      text: "Once it runs, inspect_cluster with every node's URL says whether ledgers close, and why not.",
    },
  ],
  needs: ['hotpocket'],
  errors: DeployError,
  settings: DEPLOY_SETTINGS,
  services: [dialerService],
  tools: [generateDeployCommands, checkDeployment, explainError, inspectCluster],
  commands: [statusCommand],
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
