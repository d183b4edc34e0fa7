import type { Json } from '../../protocol.js';

/** What a view of one tool's result is given. Each view names the fields that it draws. */
export interface Result<Output> {
  output: Output;
  args: Json;
  /** The label of the code that it is about. */
  subject?: string;
}

export type Files = Record<string, string>;
