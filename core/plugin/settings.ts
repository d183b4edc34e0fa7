import type { z } from 'zod';
import type { Token } from './token.js';

export type Environment = Readonly<Record<string, string | undefined>>;

export interface SettingsDefinition<Schema extends z.ZodObject = z.ZodObject> {
  /** The plugin's id, and so the key under `settings` in the config file. */
  name: string;
  schema: Schema;
  /** The variable that sets each field; of several, the first that is set. */
  env?: { [Field in keyof z.input<Schema>]?: string | readonly string[] };
  /** For variables whose names are not fixed. Returns fields, as in the config file. */
  fromEnv?(env: Environment): Record<string, unknown>;
  /** Values to keep out of logs, errors and results. */
  secrets?(settings: z.output<Schema>): readonly (string | undefined)[];
}

export type Settings<Schema extends z.ZodObject> = SettingsDefinition<Schema> &
  Token<z.output<Schema>>;

/** Declares a plugin's settings. The result is also the token that injects them. */
export function defineSettings<Schema extends z.ZodObject>(
  definition: SettingsDefinition<Schema>,
): Settings<Schema> {
  return definition;
}
