import { defineErrors } from '../../core/index.js';

export const TemplatesError = defineErrors({
  TEMPLATE_NOT_FOUND: 'No template has that name. The hint lists them.',
});
