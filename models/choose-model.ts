import type { ToolError } from '../core/index.js';
import { ModelError } from './errors.js';
import { PROVIDERS, type ModelSettings, type Provider } from './settings.js';

export type ModelRole = 'main' | 'classifier';

export interface ModelChoice {
  provider: Provider;
  modelId: string;
  baseUrl: string;
  apiKey?: string;
}

const DEFAULT_MODELS: Partial<Record<Provider, Record<ModelRole, string>>> = {
  anthropic: { main: 'claude-sonnet-5-5', classifier: 'claude-haiku-5-5' },
  gemini: { main: 'gemini-flash-latest', classifier: 'gemini-flash-lite-latest' },
};

const ENABLED_BY: Record<Provider, string> = {
  anthropic: 'CLAUDE_API_KEY or ANTHROPIC_API_KEY',
  gemini: 'GEMINI_API_KEY',
  'openai-compatible': 'EVERNODE_MCP_OPENAI_URL',
};

function endpointOf(
  settings: ModelSettings,
  provider: Provider,
): Pick<ModelChoice, 'baseUrl' | 'apiKey'> | undefined {
  const { anthropicApiKey, anthropicUrl, geminiApiKey, geminiUrl, openaiApiKey, openaiUrl } =
    settings;
  switch (provider) {
    case 'anthropic':
      return anthropicApiKey ? { baseUrl: anthropicUrl, apiKey: anthropicApiKey } : undefined;
    case 'gemini':
      return geminiApiKey ? { baseUrl: geminiUrl, apiKey: geminiApiKey } : undefined;
    case 'openai-compatible':
      return openaiUrl ? { baseUrl: openaiUrl, apiKey: openaiApiKey } : undefined;
  }
}

/** The model for a role, or undefined if none is set up. Throws if the settings are half done. */
export function chooseModel(settings: ModelSettings, role: ModelRole): ModelChoice | undefined {
  const isMain = role === 'main';
  const mainProvider =
    settings.modelProvider ?? PROVIDERS.find((provider) => endpointOf(settings, provider));
  const provider = isMain ? mainProvider : (settings.classifierProvider ?? mainProvider);
  if (!provider) return undefined;

  const endpoint = endpointOf(settings, provider);
  if (!endpoint) {
    throw new ModelError('NO_MODEL', `The ${role} model's provider, ${provider}, is not set up.`, {
      hint: `Set ${ENABLED_BY[provider]}.`,
    });
  }
  const modelId =
    (isMain ? settings.model : settings.classifierModel) ??
    DEFAULT_MODELS[provider]?.[role] ??
    (provider === mainProvider ? settings.model : undefined);
  if (!modelId) {
    throw new ModelError('NO_MODEL', 'An OpenAI-compatible URL has no default model.', {
      hint: `Set EVERNODE_MCP_${isMain ? '' : 'CLASSIFIER_'}MODEL to the model's id.`,
    });
  }
  return { provider, modelId, ...endpoint };
}

export function noModelError(): ToolError {
  return new ModelError('NO_MODEL', 'No language model is configured.', {
    hint: 'Set CLAUDE_API_KEY (or ANTHROPIC_API_KEY), GEMINI_API_KEY, or EVERNODE_MCP_OPENAI_URL with EVERNODE_MCP_MODEL.',
  });
}
