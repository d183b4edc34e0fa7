import { defineTask, WORKSPACE } from '../../../core/index.js';
import type { PreflightRequest } from '../tools/check-deployment.js';

/** In a worker, since parsing a bundle of several megabytes takes seconds. */
export const checkFilesTask = defineTask({
  name: 'deploy.check-files',
  inject: { workspace: WORKSPACE },
  async handler(request: PreflightRequest, { workspace }) {
    const { checkFiles } = await import('./check-files.js');
    return checkFiles(request, workspace);
  },
});
