import type { LanguageModel } from 'ai';
import { importOptional } from '../core/index.js';
import type { ModelChoice } from './choose-model.js';

export async function createModel(choice: ModelChoice): Promise<LanguageModel> {
  const { provider, modelId, baseUrl: baseURL, apiKey } = choice;
  // The SDK prints its warnings to the console, and stdout may be carrying MCP.
  Object.assign(globalThis, { AI_SDK_LOG_WARNINGS: false });
  switch (provider) {
    case 'anthropic': {
      const { createAnthropic } = await importOptional(() => import('@ai-sdk/anthropic'));
      return createAnthropic({ baseURL, apiKey })(modelId);
    }
    case 'gemini': {
      const { createGoogleGenerativeAI } = await importOptional(() => import('@ai-sdk/google'));
      return createGoogleGenerativeAI({ baseURL, apiKey })(modelId);
    }
    case 'openai-compatible': {
      const sdk = await importOptional(() => import('@ai-sdk/openai-compatible'));
      return sdk.createOpenAICompatible({ name: provider, baseURL, apiKey })(modelId);
    }
  }
}
