import { signal } from '@preact/signals';
import type { Failure, Json, ToolCall } from '../../protocol.js';

export const MAX_EXCHANGES = 300;

export interface Exchange extends ToolCall {
  id: string;
  channel: 'Chat' | 'Page' | 'WebSocket';
  output?: Json;
  error?: Failure;
}

export const exchanges = signal<readonly Exchange[]>([]);

/** Replaces the exchange with the same id, so that polling takes one row. */
export function recordExchange(exchange: Exchange): void {
  const list = exchanges.peek();
  const index = list.findIndex(({ id }) => id === exchange.id);
  exchanges.value =
    index < 0 ? [...list, exchange].slice(-MAX_EXCHANGES) : list.with(index, exchange);
}
