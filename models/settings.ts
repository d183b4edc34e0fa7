import { KernelError, parseForgiving, z, type Environment } from '../core/index.js';

export const PROVIDERS = ['anthropic', 'gemini', 'openai-compatible'] as const;
export type Provider = (typeof PROVIDERS)[number];

const text = z.string().trim().min(1).optional();
const url = z.url({ protocol: /^https?$/, error: 'expected an http or https URL' });

export const modelSettings = z.object({
  anthropicApiKey: text,
  anthropicUrl: url.default('https://api.anthropic.com/v1'),
  geminiApiKey: text,
  geminiUrl: url.default('https://generativelanguage.googleapis.com/v1beta'),
  openaiApiKey: text,
  openaiUrl: url.optional(),
  modelProvider: z.enum(PROVIDERS).optional(),
  model: text,
  classifierProvider: z.enum(PROVIDERS).optional(),
  classifierModel: text,
});

export type ModelSettings = z.output<typeof modelSettings>;

/** The variables that set each field. The first that is set wins. */
export const MODEL_VARIABLES: Record<keyof ModelSettings, readonly string[]> = {
  anthropicApiKey: ['CLAUDE_API_KEY', 'ANTHROPIC_API_KEY'],
  anthropicUrl: ['EVERNODE_MCP_ANTHROPIC_URL'],
  geminiApiKey: ['GEMINI_API_KEY'],
  geminiUrl: ['EVERNODE_MCP_GEMINI_URL'],
  // Not OPENAI_API_KEY: a key made for OpenAI must not go to whichever URL is set here.
  openaiApiKey: ['EVERNODE_MCP_OPENAI_API_KEY'],
  openaiUrl: ['EVERNODE_MCP_OPENAI_URL'],
  modelProvider: ['EVERNODE_MCP_MODEL_PROVIDER'],
  model: ['EVERNODE_MCP_MODEL'],
  classifierProvider: ['EVERNODE_MCP_CLASSIFIER_PROVIDER'],
  classifierModel: ['EVERNODE_MCP_CLASSIFIER_MODEL'],
};

/** For callers that are not plugins. A plugin puts `modelSettings` in its own settings. */
export function readModelSettings(env: Environment): ModelSettings {
  const values = Object.entries(MODEL_VARIABLES).map(([field, names]) => [
    field,
    names.map((name) => env[name]?.trim()).find(Boolean),
  ]);
  const { data, error } = parseForgiving(modelSettings, Object.fromEntries(values));
  if (data) return data;
  const problems = error.issues.map(
    ({ path, message }) => `${MODEL_VARIABLES[path[0] as keyof ModelSettings][0]}: ${message}`,
  );
  throw new KernelError('INVALID_CONFIG', `${problems.join('; ')}.`);
}

export function modelSecrets(settings: ModelSettings): string[] {
  const keys = [settings.anthropicApiKey, settings.geminiApiKey, settings.openaiApiKey];
  return keys.filter((key) => key !== undefined);
}
