// The language models that writeContract and the chat agent share.
export { chooseModel, noModelError, type ModelChoice, type ModelRole } from './choose-model.js';
export { createModel } from './create-model.js';
export { ModelError } from './errors.js';
export { describeModelError } from './model-error.js';
export { MODEL_VARIABLES, modelSecrets, modelSettings, readModelSettings } from './settings.js';
export type { ModelSettings, Provider } from './settings.js';
