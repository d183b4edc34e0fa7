import { defineTask } from '../../../core/index.js';
import type { Project } from './project.js';

/** In a worker, since parsing a bundle of several megabytes takes seconds. */
export const checkFilesTask = defineTask({
  name: 'deploy.check-files',
  async handler({ project, hasPlan }: { project: Project; hasPlan: boolean }) {
    const { checkFiles } = await import('./check-files.js');
    return checkFiles(project, hasPlan);
  },
});
