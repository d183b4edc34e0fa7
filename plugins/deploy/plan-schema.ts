import { z } from '../../core/index.js';
import { readFlag } from '../hotpocket/index.js';

export const MAX_NODES = 64;

export const nodeCount = z.int().min(1).max(MAX_NODES);
export const momentCount = z.int32().min(1);

export const address = z.string().trim().min(1).max(256);

/** A value that cannot be read is unknown, and never 0. */
const figure = z
  .union([z.number(), z.string()])
  .nullish()
  .transform((value) => Number(String(value).trim() || NaN))
  .transform((number) => (Number.isFinite(number) ? number : undefined))
  .optional();
const flag = z
  .union([z.number(), z.string(), z.boolean()])
  .nullish()
  .transform(readFlag)
  .optional();

// A host is pasted whole from recommend_hosts or OnLedger, with fields that no plan needs.
const hostObject = z.looseObject({
  address,
  domain: z.string().max(256).nullish(),
  availableInstances: figure,
  leaseAmount: figure,
  active: flag,
  flagged: flag,
  lastHeartbeatIndex: figure,
  lastHeartbeatTime: figure,
});

export type PlannedHost = z.output<typeof hostObject>;

const splitHostsFile = (value: unknown): unknown =>
  typeof value === 'string' && !/^\s*\[/.test(value)
    ? value.split(/[\s,]+/).filter(Boolean)
    : value;

/** Addresses, the hosts of a recommend_hosts cluster, or the text of a hosts file. */
export const hostList = z
  .preprocess(splitHostsFile, z.array(z.union([address, hostObject])).max(1000))
  .transform((hosts): PlannedHost[] =>
    hosts.map((host) => (typeof host === 'string' ? { address: host } : host)),
  );

/** evdevkit cluster-create leases its first host twice, unless the first lease fills it. */
export const hasOneFreeSlot = ({ availableInstances }: PlannedHost): boolean =>
  availableInstances === 1;
