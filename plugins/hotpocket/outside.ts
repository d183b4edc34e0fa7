// What a contract reaches outside its cluster, modelled so that it can run with no network.
import { defineExtensionPoint, type z } from '../../core/index.js';

/** The cluster that a service is opened for. */
export interface Site {
  /** Numbered from 1, in this order. */
  nodes: readonly { publicKey: string; privateKey: string }[];
  /** A file of the project. */
  read(name: string): Buffer | undefined;
  /** The public key of a user whom a scenario names. */
  keyOf(user: string): string;
}

export interface OutsideRequest {
  /** The node that asks, from 1. */
  node: number;
  method: string;
  url: URL;
  body: string;
}

export interface OutsideAnswer<Effect = unknown> {
  /** Default 200. */
  status?: number;
  /** A string is sent as it is, anything else as JSON. */
  body?: unknown;
  /** In simulated time. */
  delayMs?: number;
  /** In place of a reply: the connection breaks, or stays silent. */
  fault?: 'down' | 'hang';
  /** What the request changes. It reaches `close` when the ledger ends. */
  effect?: Effect;
}

/** What a search lends a service. All chance comes from here, so that a seed repeats. */
/** After an `outage` nothing is answered, and after a `refusal` what nodes submit fails. */
export type StepKind = 'event' | 'fault' | 'outage' | 'refusal';

export interface Chance {
  /** A whole number from 0 up to, but not including, `limit`. */
  below(limit: number): number;
  pick<Item>(items: readonly [Item, ...Item[]]): Item;
  /** The name of one of the search's users. */
  user(): string;
}

/** What the page of `dev` shows of a service. */
export interface Panel {
  title: string;
  facts: [label: string, value: string][];
  tables: { title: string; columns: string[]; rows: string[][] }[];
  /** Each sends `{ [name]: [its fields] }` as a step, without those left empty. */
  forms: {
    name: string;
    title: string;
    fields: { name: string; label: string; value?: string }[];
  }[];
}

/**
 * A service for one cluster. Its state is JSON, and is never changed in place: it is a part of each
 * snapshot, which a search branches from and `dev` saves. Every function is pure.
 */
export interface OpenService<
  State = unknown,
  Step = unknown,
  Effect = unknown,
  Expected = unknown,
> {
  initial: State;
  /** The folders of packages that contracts use with it. They stand in for any not installed. */
  packages?: readonly string[];
  /** What a round of a scenario may hold under `services.<name>`. */
  step: z.ZodType<Step>;
  /** Those that it answers for, each as in `URL.host`. */
  hosts(state: State): readonly string[];
  apply(state: State, step: Step): State;
  /** Within a ledger, every node is answered from the state at its start. */
  answer(state: State, request: OutsideRequest): OutsideAnswer<Effect>;
  /** The state after this many ledgers of the cluster, with the effects of the first. */
  close?(state: State, effects: readonly Effect[], ledgers: number): State;
  /** What invariants get. Give the same object while nothing in it changes. */
  view?(state: State): object;
  /** For `expectServices.<name>`. `check` gives a sentence for each miss. */
  expectation?: {
    schema: z.ZodType<Expected>;
    check(state: State, expected: Expected): string[];
  };
  /** A step for a search to try, as a scenario would hold it. */
  suggest?(state: State, chance: Chance, kind: StepKind): unknown;
  /** The step that ends its faults. Nothing, if it has none. */
  mend?(state: State): unknown;
  panel?(state: State): Panel;
}

export interface OutsideService<Setup = unknown> {
  name: string;
  /** What a scenario may hold under `services.<name>`. */
  setup: z.ZodType<Setup>;
  /** Gives nothing if neither the project nor the scenario has a use for it. */
  open(site: Site, setup: Setup | undefined): Promise<OpenService | undefined>;
}

export const defineOutsideService = <Setup>(service: OutsideService<Setup>): OutsideService =>
  service;

/** The simulator runs these. The point is here so that a plugin can contribute without loading it. */
export const OUTSIDE_SERVICES = defineExtensionPoint<OutsideService>({
  name: 'outside-services',
  owner: 'hotpocket',
  keyOf: ({ name }) => name,
  validate({ name, open }) {
    if (!/^[a-z][a-zA-Z0-9]*$/.test(name) || typeof open !== 'function')
      throw new Error('a service has a name in camelCase, and an open function');
  },
});
