import { generateText, type LanguageModel } from 'ai';
import { clip } from '../../core/index.js';
import { ModelError } from '../../models/index.js';
import type { Turn } from '../engine.js';
import { classifierPrompt } from './prompts.js';

const TIMEOUT_MS = 30_000;

export interface Line {
  from: 'person' | 'assistant';
  text: string;
}

/** Throws if the model gives no verdict: a failure must never pass for "off topic". */
export async function classify(
  model: LanguageModel,
  turn: Turn,
  conversation: readonly Line[],
): Promise<boolean> {
  const { text } = await generateText({
    model,
    system: classifierPrompt(turn.tools),
    prompt: JSON.stringify({ conversation, message: clip(turn.message, 4000) }),
    maxOutputTokens: 1024,
    abortSignal: turn.signal,
    timeout: TIMEOUT_MS,
  });
  // The last one, since a model may think aloud first.
  const verdict = [...text.matchAll(/\brelevant\W+(true|false)\b/gi)].at(-1)?.[1];
  if (verdict) return verdict.toLowerCase() === 'true';
  throw new ModelError('MODEL_FAILED', `The classifier gave no verdict: "${clip(text)}".`, {
    hint: 'Try again, or set EVERNODE_MCP_CLASSIFIER_MODEL to another model.',
  });
}
