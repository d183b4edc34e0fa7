import { clip } from '../../../core/index.js';
import type {
  Chance,
  OpenService,
  OutsideRequest,
  Panel,
  StepKind,
} from '../../hotpocket/index.js';
import type { Chain } from '../cluster/chain.js';
import type { KeyPair } from '../scenario/keys.js';
import { invalidScenario, parse } from '../scenario/parse.js';
import { admit, type Nonces } from '../user-port/intake.js';
import type { Deeds } from './line.js';
import type { Reply } from './socket.js';

const USUAL_DELAY_MS = 20;
/** An input that a contract submits misses the round that is being voted on. */
const LEDGERS_TO_RUN = 2;

/** By the name of a service. */
export type ByService = Readonly<Record<string, unknown>>;

/** JSON, so that `dev` can keep it. */
export interface WorldState {
  readonly services: ByService;
  /** What contracts have submitted to their nodes. `data` is in base64. */
  readonly waiting: readonly { due: number; key: string; data: string }[];
  /** One for each node. */
  readonly nonces: readonly Nonces[];
  /** How many calls of nodes have had an effect on a service. */
  readonly effects?: number;
}

export interface Setting {
  services: ReadonlyMap<string, OpenService>;
  nodes: readonly KeyPair[];
  /** Hosts that stand for a node's user port, beside loopback. */
  userPorts: readonly string[];
}

const mapValues = <Value>(
  services: Setting['services'],
  valueOf: (service: OpenService, name: string) => Value | undefined,
): Record<string, Value> =>
  Object.fromEntries(
    [...services].flatMap(([name, service]) => {
      const value = valueOf(service, name);
      return value === undefined ? [] : [[name, value]];
    }),
  );

/** All that is outside a cluster, between two ledgers. It never changes: each step gives a new one. */
export class World {
  constructor(
    private readonly setting: Setting,
    readonly state: WorldState = {
      services: mapValues(setting.services, ({ initial }) => initial),
      waiting: [],
      nonces: [],
    },
  ) {}

  get nodes(): Setting['nodes'] {
    return this.setting.nodes;
  }

  get packages(): string[] {
    return this.each(({ packages = [] }) => packages).flat();
  }

  /** The hosts that a node's calls are brought here for. */
  get hosts(): string[] {
    return [
      ...this.each((service, state) => service.hosts(state)),
      ...this.setting.userPorts,
    ].flat();
  }

  /** The same world in a state that was kept. A service that is new since then starts afresh. */
  restored(state: WorldState): World {
    return this.with({ ...state, services: { ...this.state.services, ...state.services } });
  }

  serves(url: URL): boolean {
    return this.serverOf(url) !== undefined;
  }

  /** The world after what a round holds under `services`. */
  apply(steps: ByService | undefined): World {
    if (!steps) return this;
    const services = { ...this.state.services };
    for (const [name, given] of Object.entries(steps)) {
      const service = this.named(name);
      services[name] = service.apply(
        services[name],
        parse(service.step, given, `services.${name}`),
      );
    }
    return this.with({ services });
  }

  /** The world after ledgers in which no contract ran. */
  pass(ledgers: number): World {
    return ledgers === 0 ? this : this.with({ services: this.closed([], ledgers) });
  }

  /** The inputs of contracts that run in this ledger. */
  due(seqNo: number): { user: string; bytes: Buffer }[] {
    return this.state.waiting
      .filter(({ due }) => due <= seqNo)
      .map(({ key, data }) => ({ user: key, bytes: Buffer.from(data, 'base64') }));
  }

  /** The world after the chain's last ledger, in which these nodes did these things. */
  close(chain: Chain, runs: readonly ({ node: number } & Deeds)[]): World {
    const due = chain.seqNo + LEDGERS_TO_RUN;
    const waiting = this.state.waiting.filter((input) => input.due > chain.seqNo);
    const nonces = this.nodes.map((_, index) => this.state.nonces[index] ?? {});
    for (const { node, inputs } of runs.filter(({ inputs }) => inputs.length > 0)) {
      const intake = admit(inputs, { ...chain, seqNo: due - 1 }, nonces[node - 1] ?? {});
      nonces[node - 1] = intake.nonces;
      for (const { key, bytes } of intake.admitted)
        waiting.push({ due, key, data: bytes.toString('base64') });
    }
    const effects = runs.flatMap((run) => run.effects);
    const count = (this.state.effects ?? 0) + effects.length;
    return this.with({ services: this.closed(effects, 1), waiting, nonces, effects: count });
  }

  answer(request: OutsideRequest): { service: string; reply: Reply; effect: unknown } | undefined {
    const name = this.serverOf(request.url);
    if (name === undefined) return undefined;
    const answer = this.named(name).answer(this.state.services[name], request);
    const { status = 200, body = '', delayMs = USUAL_DELAY_MS, fault, effect } = answer;
    const [contentType, text] =
      typeof body === 'string' ? ['text/plain', body] : ['application/json', JSON.stringify(body)];
    return { service: name, reply: { status, contentType, body: text, delayMs, fault }, effect };
  }

  views(): Record<string, object> {
    return mapValues(this.setting.services, (service, name) =>
      service.view?.(this.state.services[name]),
    );
  }

  panels(): Record<string, Panel> {
    return mapValues(this.setting.services, (service, name) =>
      service.panel?.(this.state.services[name]),
    );
  }

  /** A sentence for each part of `expectServices` that does not hold. */
  check(expected: ByService = {}): string[] {
    return Object.entries(expected).flatMap(([name, given]) => {
      const { expectation } = this.named(name);
      if (!expectation) throw invalidScenario(`Nothing can be expected of the service ${name}.`);
      const parsed = parse(expectation.schema, given, `expectServices.${name}`);
      return expectation.check(this.state.services[name], parsed);
    });
  }

  /** Steps for a search to try, one for each service that has one. */
  suggest(chance: Chance, kind: StepKind): ByService[] {
    return this.each((service, state, name) => {
      const step = service.suggest?.(state, chance, kind);
      return step === undefined ? [] : [{ [name]: step }];
    }).flat();
  }

  /** The steps that end every service's faults. */
  mending(): ByService {
    return mapValues(this.setting.services, (service, name) =>
      service.mend?.(this.state.services[name]),
    );
  }

  hasActedSince(earlier: World): boolean {
    return (this.state.effects ?? 0) > (earlier.state.effects ?? 0);
  }

  get isFaulty(): boolean {
    return Object.keys(this.mending()).length > 0;
  }

  private with(change: Partial<WorldState>): World {
    return new World(this.setting, { ...this.state, ...change });
  }

  private each<Result>(
    call: (service: OpenService, state: unknown, name: string) => Result,
  ): Result[] {
    return [...this.setting.services].map(([name, service]) =>
      call(service, this.state.services[name], name),
    );
  }

  private closed(effects: Deeds['effects'], ledgers: number): ByService {
    return mapValues(this.setting.services, (service, name) => {
      const own = effects.filter(([owner]) => owner === name).map(([, effect]) => effect);
      const state = this.state.services[name];
      return service.close ? service.close(state, own, ledgers) : state;
    });
  }

  private serverOf({ host }: URL): string | undefined {
    return [...this.setting.services].find(([name, service]) =>
      service.hosts(this.state.services[name]).includes(host),
    )?.[0];
  }

  private named(name: string): OpenService {
    const service = this.setting.services.get(name);
    if (service) return service;
    throw invalidScenario(
      `No service named "${clip(name)}" runs for this project.`,
      `Those that run: ${[...this.setting.services.keys()].join(', ')}. Others start when the scenario has them under its own "services".`,
    );
  }
}
