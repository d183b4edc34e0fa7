import { clip, isToolError, KernelError, messageOf, type ToolError } from '../core/index.js';
import { ModelError } from './errors.js';
import { createRedactor } from '../secrets/index.js';
import type { ModelChoice } from './choose-model.js';

interface SdkError {
  statusCode?: number;
  /** Set once the SDK has given up retrying. */
  lastError?: SdkError;
}

const HINTS: Record<number, string> = {
  401: 'Check the API key.',
  403: 'Check the API key.',
  404: 'Check the model id and the base URL.',
  429: 'Wait a little, then try again.',
};

/** What the `ai` SDK threw, in words fit for a caller. Providers may quote the key: it is masked. */
export function describeModelError(error: unknown, choice: ModelChoice): ToolError {
  if (isToolError(error)) return error;
  const cause = (error as SdkError | undefined)?.lastError ?? (error as SdkError | undefined);
  const status = cause?.statusCode;
  const { provider, modelId, apiKey, baseUrl } = choice;
  const redactor = createRedactor();
  redactor.add(apiKey);
  redactor.addFromUrls(baseUrl);
  const detail = redactor.message(messageOf(cause));
  const message = `The model ${modelId} (${provider}) failed${status ? ` with HTTP ${status}` : ''}: ${clip(detail, 300)}`;
  const hint = HINTS[status ?? 0];
  return status === 429
    ? new KernelError('RATE_LIMITED', message, { hint })
    : new ModelError('MODEL_FAILED', message, { hint });
}
