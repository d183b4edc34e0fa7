// One host, as the ledger has it.
import { isValidClassicAddress } from 'ripple-address-codec';
import { z } from '../../../core/index.js';
import { countryCodeOf, hostSchema, type Host } from '../host.js';
import { priceFields } from '../price.js';
import { isActive, type Moments } from './moments.js';
import {
  addressKeyOf,
  decodeAddressRecord,
  decodeTokenRecord,
  type AddressRecord,
  type TokenRecord,
} from './records.js';
import type { XahauServer } from './server.js';
import { hex, readState, type Snapshot } from './snapshot.js';

/** The slots and the price are the host's own claims. */
export function hostOf(address: string, record: AddressRecord, moments: Moments): Host {
  const { maxInstances, activeInstances, lastHeartbeatIndex, hostReputation, version } = record;
  return {
    address,
    countryCode: countryCodeOf(record.countryCode),
    ...priceFields(record.leaseAmount),
    availableInstances: Math.max(0, maxInstances - activeInstances),
    activeInstances,
    maxInstances,
    hostReputation,
    version,
    active: Number(isActive(moments, lastHeartbeatIndex)),
    lastHeartbeatIndex,
  };
}

/** Undefined if the host is not registered. */
export async function readAddressRecord(
  server: XahauServer,
  snapshot: Snapshot,
  address: string,
): Promise<AddressRecord | undefined> {
  if (!isValidClassicAddress(address)) return undefined;
  const data = await readState(server, snapshot, addressKeyOf(address));
  const record = data && decodeAddressRecord(data);
  if (data && !record) throw server.incomplete(`has a record of ${address} that is too short`);
  return record;
}

export async function readHardware(
  server: XahauServer,
  snapshot: Snapshot,
  { tokenKey }: AddressRecord,
): Promise<TokenRecord | undefined> {
  const data = await readState(server, snapshot, tokenKey);
  return data && decodeTokenRecord(data);
}

const accountSchema = z.object({
  account_data: z.object({ Domain: hex.optional(), Sequence: z.int().optional() }),
});

/** No verdict rests on these, so a server that does not offer the method is of use still. */
export async function readAccount(
  server: XahauServer,
  { ledger }: Snapshot,
  account: string,
): Promise<{ domain?: string; sequence?: number }> {
  const params = { account, ledger_index: ledger };
  const info = await server.call('account_info', params, accountSchema, [
    'actNotFound',
    'unknownCmd',
  ]);
  const { Domain = '', Sequence: sequence } = info?.account_data ?? {};
  return { domain: hostSchema.shape.domain.parse(Buffer.from(Domain, 'hex').toString()), sequence };
}
