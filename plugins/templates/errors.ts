import { defineErrors } from '../../core/index.js';

export const TemplatesError = defineErrors({
  TEMPLATE_NOT_FOUND: 'No template has that name. The hint lists them.',
  NOT_GENERATED: 'The folder is not a project that `new` or generate_contract made.',
  UPGRADE_BLOCKED: 'An edit would not work on the current runtime. The message names each one.',
});
