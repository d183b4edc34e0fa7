import { withoutUnknowns, type Host } from '../host.js';
import { hostOf, readAccount, readAddressRecord, readHardware } from './hosts.js';
import { readOffers, withOffers, type Offers } from './offers.js';
import type { XahauServer } from './server.js';
import { cachedIn, SNAPSHOT_TTL_MS, type Snapshot } from './snapshot.js';

/** Looks at hosts one by one in a single ledger. Each read is cached for as long as that is used. */
export class Inspector {
  constructor(
    private readonly server: XahauServer,
    private readonly snapshot: Snapshot,
  ) {}

  /** The registry's record, laid over what is `known`. Undefined if the host is not registered. */
  async registered(known: Host): Promise<Host | undefined> {
    const { address } = known;
    const record = await this.recall(`record:${address}`, readAddressRecord, address);
    if (!record) return undefined;
    const hardware =
      known.ramMb === undefined
        ? await this.recall(`hardware:${address}`, readHardware, record)
        : undefined;
    const recorded = withoutUnknowns(hostOf(address, record, this.snapshot.moments));
    return { ...known, lastHeartbeatTime: undefined, ...recorded, ...hardware };
  }

  async offering(host: Host): Promise<{ host: Host; offers: Offers }> {
    const offers = await this.recall(`offers:${host.address}`, readOffers, host.address);
    return { host: withOffers(host, offers), offers };
  }

  async withDomain(host: Host): Promise<Host> {
    if (host.domain) return host;
    const { domain } = await this.recall(`account:${host.address}`, readAccount, host.address);
    return { ...host, domain };
  }

  private async recall<Subject, T>(
    name: string,
    read: (server: XahauServer, snapshot: Snapshot, subject: Subject) => Promise<T>,
    subject: Subject,
  ): Promise<T> {
    const { server, snapshot } = this;
    const entry = { key: `${snapshot.ledger}:${name}`, ttlMs: SNAPSHOT_TTL_MS };
    // Wrapped, since the cache takes undefined for a miss.
    const { value } = await cachedIn(server, snapshot, entry, async (shared) => ({
      value: await read(shared, snapshot, subject),
    }));
    return value;
  }
}
