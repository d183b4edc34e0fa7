import type { Witness } from '../contract.js';
import { ensure } from '../errors.js';
import { own } from '../fields.js';
import { numberKey, type Collection, type Store } from '../storage/store.js';
import type { Report } from './tally.js';

const MAX_OPEN_REQUESTS = 64;

/** Something that each node is asked to look at for itself. */
export interface Request<Data = unknown> {
  number: number;
  kind: string;
  data: Data;
  /** The ledger that opened it. */
  ledger: number;
  expiresAt?: number;
}

export interface OpenRequest {
  request: Request;
  reports: Report[];
}

export function openRequests(store: Store): Collection<OpenRequest> {
  return store.collection<OpenRequest>('~requests');
}

/** Every node has the same answer, whatever it has reported. */
export function isDue(
  witnesses: Record<string, Witness>,
  request: Request,
  ledger: number,
): boolean {
  const witness = own(witnesses, request.kind);
  return witness !== undefined && (witness.isDue?.(request, ledger) ?? true);
}

export class Requests {
  private readonly store: Store;
  private readonly ledger: number;

  constructor(store: Store, ledger: number) {
    this.store = store;
    this.ledger = ledger;
  }

  /** Gives the request's number. `expiresIn` counts ledgers. */
  open(kind: string, data: unknown = null, { expiresIn }: { expiresIn?: number } = {}): number {
    const { store, ledger } = this;
    const hasRoom = openRequests(store).size < MAX_OPEN_REQUESTS;
    ensure(hasRoom, 'limit', 'The nodes have too much to look at. Try again later.');
    const counters = store.collection<number>('~counters');
    const number = (counters.get('request') ?? 0) + 1;
    counters.set('request', number);
    const expiresAt = expiresIn === undefined ? undefined : ledger + expiresIn;
    const request = JSON.parse(JSON.stringify({ number, kind, data, ledger, expiresAt }));
    openRequests(store).set(numberKey(number), { request, reports: [] });
    return number;
  }

  close(number: number): void {
    openRequests(this.store).delete(numberKey(number));
  }

  /** Copies, oldest first. */
  list<Data = unknown>(kind: string): Request<Data>[] {
    return openRequests(this.store)
      .list()
      .filter(([, { request }]) => request.kind === kind)
      .map(([, { request }]) => JSON.parse(JSON.stringify(request)));
  }
}
