import { getAddress, pad, size, toEventSelector, toHex } from 'viem';
import type { Address, Hex, RpcLog, RpcTransaction, RpcTransactionReceipt } from 'viem';
import { EvmError } from '../errors.js';
import type { Chain } from '../chain/chain.js';
import { readErc20 } from '../chain/erc20.js';
import { NodeError } from '../chain/rpc.js';
import { isSameAddress } from '../registry/record.js';
import { toEntry, type History, type HistoryKind, type Movement } from './entry.js';

const MAX_BLOCKS_SCANNED = 1000;
const PAGE_SIZE = 100;
const TRANSFER = toEventSelector('Transfer(address,address,uint256)');

type Otterscan = [
  {
    Method: 'ots_searchTransactionsBefore';
    Parameters: [Address, number, number];
    ReturnType: {
      txs: RpcTransaction[];
      receipts: (RpcTransactionReceipt & { timestamp: Hex })[];
      lastPage: boolean;
    };
  },
  {
    Method: 'ots_getInternalOperations';
    Parameters: [Hex];
    ReturnType: { from: Address; to: Address; value: Hex }[];
  },
];

interface Search {
  chain: Chain;
  account: Address;
  limit: number;
}

interface Found {
  movements: Movement[];
  note?: string;
}

const involves = (
  account: Address,
  { from, to, created }: Pick<Movement, 'from' | 'to' | 'created'>,
): boolean => [from, to, created].some((party) => isSameAddress(party ?? undefined, account));

function toMovement(
  transaction: RpcTransaction,
  receipt: RpcTransactionReceipt,
  timestamp: Hex,
): Movement {
  const { hash, from, to, value } = transaction;
  const isFailed = receipt.status !== '0x1';
  const created = isFailed ? undefined : receipt.contractAddress;
  return { hash, from, to, value, created, isFailed, timestamp, blockNumber: receipt.blockNumber };
}

const newestFirst = (
  a: { blockNumber: Hex | null; transactionIndex: Hex | null },
  b: typeof a,
): number =>
  Number(b.blockNumber) - Number(a.blockNumber) ||
  Number(b.transactionIndex) - Number(a.transactionIndex);

/** Every transaction that touched the account, at any depth, by the Otterscan API that anvil has. */
async function* touching({ chain, account }: Search): AsyncGenerator<Movement> {
  for (let before = 0; ;) {
    const page = await chain.request<Otterscan[0]>({
      method: 'ots_searchTransactionsBefore',
      params: [account, before, PAGE_SIZE],
    });
    const receipts = page.receipts.toSorted(newestFirst);
    for (const receipt of receipts) {
      const transaction = page.txs.find(({ hash }) => hash === receipt.transactionHash);
      if (transaction) yield toMovement(transaction, receipt, receipt.timestamp);
    }
    before = Number(receipts.at(-1)?.blockNumber ?? 0);
    if (page.lastPage || before <= 1) return;
  }
}

async function searchIndex(search: Search, kind: 'normal' | 'internal'): Promise<Found> {
  const { chain, account, limit } = search;
  const movements: Movement[] = [];
  for await (const outer of touching(search)) {
    const inner =
      kind === 'internal' &&
      (await chain.request<Otterscan[1]>({
        method: 'ots_getInternalOperations',
        params: [outer.hash as Hex],
      }));
    const candidates = inner
      ? inner.map((operation) => ({ ...outer, created: undefined, ...operation }))
      : [outer];
    movements.push(...candidates.filter((movement) => involves(account, movement)));
    if (movements.length >= limit) break;
  }
  return { movements };
}

async function scanBlocks({ chain, account, limit }: Search): Promise<Found> {
  const latest = Number(await chain.request({ method: 'eth_blockNumber' }));
  const oldest = Math.max(0, latest - MAX_BLOCKS_SCANNED + 1);
  const movements: Movement[] = [];
  for (let number = latest; number >= oldest && movements.length < limit; number--) {
    const block = await chain.request({
      method: 'eth_getBlockByNumber',
      params: [toHex(number), true],
    });
    for (const transaction of ((block?.transactions ?? []) as RpcTransaction[]).toReversed()) {
      if (transaction.to && !involves(account, transaction)) continue;
      const receipt = await chain.request({
        method: 'eth_getTransactionReceipt',
        params: [transaction.hash],
      });
      const movement = block && receipt && toMovement(transaction, receipt, block.timestamp);
      if (movement && involves(account, movement)) movements.push(movement);
    }
  }
  const isCutShort = oldest > 0 && movements.length < limit;
  return {
    movements,
    note: isCutShort ? `Only the last ${MAX_BLOCKS_SCANNED} blocks were searched.` : undefined,
  };
}

async function searchTokenLogs({ chain, account, limit }: Search): Promise<Found> {
  const party = pad(account.toLowerCase() as Hex);
  const logsOf = (topics: (Hex | null)[]): Promise<RpcLog[]> =>
    chain.request({ method: 'eth_getLogs', params: [{ fromBlock: 'earliest', topics }] });
  const [sent, received] = await Promise.all([
    logsOf([TRANSFER, party]),
    logsOf([TRANSFER, null, party]),
  ]);
  const logs = [...sent, ...received.filter(({ topics }) => topics[1] !== party)]
    // ERC-721 has the same event, with a fourth topic in place of data.
    .filter(({ topics, data }) => topics.length === 3 && size(data) === 32)
    .sort((a, b) => newestFirst(a, b) || Number(b.logIndex) - Number(a.logIndex));

  const movements: Movement[] = [];
  for (const { address, topics, data, blockNumber, transactionHash: hash } of logs.slice(
    0,
    limit,
  )) {
    const block =
      blockNumber &&
      (await chain.request({ method: 'eth_getBlockByNumber', params: [blockNumber, false] }));
    if (!block || !hash) continue;
    const [, from = '', to] = topics.map((topic) => `0x${topic.slice(-40)}`);
    const token = (await readErc20(chain, getAddress(address))) ?? { address };
    movements.push({
      hash,
      blockNumber,
      timestamp: block.timestamp,
      from,
      to,
      value: data,
      isFailed: false,
      token,
    });
  }
  return { movements };
}

async function find(search: Search, kind: HistoryKind): Promise<Found> {
  if (kind === 'token') return searchTokenLogs(search);
  try {
    return await searchIndex(search, kind);
  } catch (error) {
    if (!(error instanceof NodeError && error.isUnsupported)) throw error;
    if (kind === 'normal') return scanBlocks(search);
    throw new EvmError(
      'NO_EXPLORER',
      `This ${search.chain.network.name} node cannot list internal transactions.`,
    );
  }
}

export async function historyFromNode(
  chain: Chain,
  account: Address,
  kind: HistoryKind,
  limit: number,
): Promise<History> {
  const { movements, note } = await find({ chain, account, limit }, kind);
  return {
    source: 'node',
    note,
    transactions: movements.slice(0, limit).map((movement) => toEntry(chain.network, movement)),
  };
}
