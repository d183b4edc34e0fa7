import { MAX_USERS } from '../limits.js';
import type { Output } from '../report.js';
import type { Outcome } from '../runtime/job.js';
import type { User } from '../runtime/protocol.js';
import { userKey } from '../scenario/keys.js';
import { invalidScenario } from '../scenario/parse.js';
import type { Codec } from '../scenario/values.js';

/** As a scenario writes it, or as it came to a user port. */
export type Input = (Output & { encoding?: 'base64' }) | { user: string; bytes: Buffer };

/** Turns named users and their data into what a contract gets, and its outputs back. */
export class Users {
  readonly keys = new Map<string, string>();

  constructor(
    private readonly alwaysConnected: readonly string[],
    readonly codec: Codec,
  ) {}

  /** Everyone connected in a ledger, in the order of their keys, as hpcore lists them. */
  forLedger(inputs: readonly Input[], connected: readonly string[] = []): User[] {
    return this.gather(this.alwaysConnected, inputs, connected);
  }

  forReadRequest(input: Input): User[] {
    return this.gather([], [input]);
  }

  outputsOf({ job, outputs }: Outcome): Output[] {
    return job.ledger.users.flatMap(({ name }, index) =>
      (outputs[index] ?? []).map((bytes) => ({ user: name, data: this.codec.decode(bytes) })),
    );
  }

  private encoded(input: Input): User['inputs'][number] {
    if (!('bytes' in input) && !input.encoding)
      return { data: input.data, bytes: this.codec.encode(input.data) };
    const bytes = 'bytes' in input ? input.bytes : Buffer.from(String(input.data), 'base64');
    return { data: this.codec.decode(bytes), bytes };
  }

  private gather(
    idle: readonly string[],
    inputs: readonly Input[],
    connected: readonly string[] = [],
  ): User[] {
    const byKey = new Map<string, User>();
    const connect = (name: string): User => {
      const key = this.keys.get(name) ?? userKey(name);
      const user = byKey.get(key) ?? { name, key, inputs: [] };
      this.keys.set(name, key);
      byKey.set(key, user);
      return user;
    };
    idle.forEach(connect);
    // Those who came through a user port were counted there, node by node.
    for (const input of inputs) if (!('bytes' in input)) connect(input.user);
    if (byKey.size > MAX_USERS) {
      throw invalidScenario(
        `A round has ${byKey.size} users, and the limit is ${MAX_USERS}.`,
        'Spread them over more rounds.',
      );
    }
    connected.forEach(connect);
    for (const input of inputs) connect(input.user).inputs.push(this.encoded(input));
    return [...byKey.values()].sort((a, b) => (a.key < b.key ? -1 : 1));
  }
}
