import { LRUCache } from 'lru-cache';
import type { Json } from '../protocol.js';

const ADDRESS_OR_NAME = /\b0x[\da-f]{40}\b|(?<![\w.-])[\w.-]{1,255}\.eth\b/gi;

const addressesIn = (text: string): string[] => text.match(ADDRESS_OR_NAME) ?? [];

/** The addresses and ENS names that came from the person, and not from a model or a tool. */
export class TypedAddresses {
  private readonly typed = new LRUCache<string, true>({ max: 500 });

  note(text: string): void {
    for (const address of addressesIn(text)) this.typed.set(address.toLowerCase(), true);
  }

  strangersIn(args: Json, account: string | undefined): string[] {
    return [...new Set(addressesIn(JSON.stringify(args)))].filter(
      (address) =>
        address.toLowerCase() !== account?.toLowerCase() && !this.typed.has(address.toLowerCase()),
    );
  }
}
