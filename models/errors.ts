import { defineErrors } from '../core/index.js';

export const ModelError = defineErrors({
  NO_MODEL: 'No language model is configured.',
  MODEL_FAILED: 'The provider refused the request, or the answer cannot be used.',
});
