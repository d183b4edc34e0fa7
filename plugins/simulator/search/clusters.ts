import { availableParallelism } from 'node:os';
import { votesNeeded } from '../../hotpocket/index.js';
import { createEngine } from '../cluster/create-engine.js';
import { assembleEngine, type Engine } from '../cluster/engine.js';
import type { ClusterOptions } from '../cluster/types.js';
import { Users } from '../cluster/users.js';
import { probedBy } from '../coverage/coverage.js';
import { Invariants } from '../invariants/invariants.js';
import { DEFAULT_TIMEOUT_MS, MAX_NODES } from '../limits.js';
import { createCodec } from '../scenario/values.js';
import { Player } from './player.js';

/** A search meets endless loops often. What takes longer is confirmed with the real limit. */
const SEARCH_TIMEOUT_MS = 2000;

/** How far a message with no fields gets, as this engine encodes it. */
async function depthOfBlank(engine: Engine): Promise<number> {
  const step = { inputs: [{ user: 'alice', data: {} }], alone: true, probe: { texts: ['{}'] } };
  const { hits, events } = probedBy((await engine.closeLedger(engine.genesis, step)).outcomes[0]);
  const asked = (events as string[][]).filter(([type]) => type === 'read' || type === 'miss');
  return asked.length * 1000 + hits.length;
}

/** The clusters of one search: its own, and if that can spare no node, a larger one that can. */
export class Clusters {
  private readonly engines: Engine[] = [];
  private spare?: Promise<Player | undefined>;
  private invariants?: Invariants;

  constructor(
    private options: ClusterOptions,
    private readonly workers = availableParallelism(),
  ) {}

  get protocol(): ClusterOptions['protocol'] {
    return this.options.protocol;
  }

  get invariantNames(): string[] {
    return this.invariants?.names ?? [];
  }

  async open(): Promise<Player> {
    const engine = await this.withProtocol(await this.start(this.options, this.workers));
    this.invariants = await Invariants.open(engine);
    return new Player(engine, this.invariants);
  }

  /** A cluster that goes on with a node down. None, if the size was chosen and is too small. */
  withSpareNode(main: Player): Promise<Player | undefined> {
    const { nodes, genesis } = main.engine;
    const size = Array.from({ length: MAX_NODES + 1 }, (_, count) => count).find(
      (count) =>
        count >= nodes.length &&
        votesNeeded(count, genesis.chain.config.consensus.threshold) < count,
    );
    if (size === nodes.length) return Promise.resolve(main);
    if (size === undefined || this.options.nodes !== undefined) return Promise.resolve(undefined);
    return (this.spare ??= this.start({ ...this.options, nodes: size }, 1).then(
      (engine) => new Player(engine, this.invariants),
    ));
  }

  async close(): Promise<void> {
    await this.spare?.catch(() => undefined);
    await Promise.all(this.engines.map((engine) => engine.close()));
  }

  private async start(options: ClusterOptions, workers: number): Promise<Engine> {
    const timeoutMs = Math.min(options.timeoutMs ?? DEFAULT_TIMEOUT_MS, SEARCH_TIMEOUT_MS);
    const engine = await createEngine({
      executor: 'warm',
      ...options,
      timeoutMs,
      workers,
      isWatched: true,
    });
    this.engines.push(engine);
    return engine;
  }

  /** A contract that deserializes, or names BSON, is sent both encodings, and keeps the one that it reads. */
  private async withProtocol(engine: Engine): Promise<Engine> {
    const { names, strings } = engine.code.literals;
    const mayBeBinary = [...names, ...strings].some((word) => /^deserialize$|bson/i.test(word));
    if (this.options.protocol || !mayBeBinary) return engine;
    const users = new Users(this.options.users ?? [], await createCodec('bson'));
    const binary = assembleEngine({ ...engine, users });
    const [asText, asBinary] = await Promise.all([depthOfBlank(engine), depthOfBlank(binary)]);
    if (asText >= asBinary) return engine;
    this.options = { ...this.options, protocol: 'bson' };
    return binary;
  }
}
