import type { Json, ToolOutcome } from '../../protocol.js';
import { PageError } from '../../../web/failure.js';
import { ask } from './session.js';
import { recordExchange } from './traffic.js';

/** Calls a tool for the page's own use, which leaves no mark on the chat. */
export async function query<Output>(name: string, args: Json): Promise<Output> {
  const outcome = await ask<ToolOutcome>('query', { name, args });
  recordExchange({ id: JSON.stringify([name, args]), channel: 'Page', name, args, ...outcome });
  if (outcome.error) throw new PageError(outcome.error);
  return outcome.output as Output;
}
