import type { Injected, Injections, NoInjections } from './token.js';
import type { CallContext } from './tool.js';

/** One heavy step of a tool, run in the worker pool. Input and output are structured-cloned. */
export interface TaskDefinition<
  Input = unknown,
  Output = unknown,
  Tokens extends Injections = Injections,
> {
  name: string;
  inject?: Tokens;
  handler(input: Input, context: CallContext & Injected<Tokens>): Output | Promise<Output>;
}

export function defineTask<Input, Output, Tokens extends Injections = NoInjections>(
  definition: TaskDefinition<Input, Output, Tokens>,
): TaskDefinition<Input, Output> {
  return definition as TaskDefinition<Input, Output>;
}
