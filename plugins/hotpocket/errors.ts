import { defineErrors } from '../../core/index.js';

export const ProjectError = defineErrors({
  ENTRY_NOT_FOUND: 'The file that the contract starts from is not in the project.',
  NO_SOURCE: 'There is no JavaScript or TypeScript to read.',
});
