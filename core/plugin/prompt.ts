import type { Injected, Injections, NoInjections } from './token.js';
import type { CallContext } from './tool.js';

export interface PromptInfo {
  name: string;
  title?: string;
  description: string;
  arguments?: { name: string; description?: string; required?: boolean }[];
}

export interface PromptDefinition<Tokens extends Injections = Injections> extends PromptInfo {
  inject?: Tokens;
  /** Returns the text of the user's message. */
  render(
    args: Readonly<Record<string, string | undefined>>,
    context: CallContext & Injected<Tokens>,
  ): string | Promise<string>;
}

export function definePrompt<Tokens extends Injections = NoInjections>(
  definition: PromptDefinition<Tokens>,
): PromptDefinition {
  return definition as PromptDefinition;
}
