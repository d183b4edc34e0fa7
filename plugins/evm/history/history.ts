import { isToolError } from '../../../core/index.js';
import { resolveAddress } from '../chain/addresses.js';
import { openChain } from '../chain/chain.js';
import { networkFields } from '../chain/networks.js';
import type { Context } from '../context.js';
import type { HistoryInput, HistoryOutput } from '../tools/get-transactions.js';
import { historyFromExplorer } from './from-explorer.js';
import { historyFromNode } from './from-node.js';

export async function readHistory(input: HistoryInput, context: Context): Promise<HistoryOutput> {
  const { kind = 'normal', limit } = input;
  const chain = openChain(input.networkName, context);
  const address = await resolveAddress(input.address, chain);
  const read = chain.network.kind === 'local' ? historyFromNode : historyFromExplorer;
  const subject = { ...networkFields(chain.network), address };

  const history = await read(chain, address, kind, limit);
  if (input.kind || history.transactions.length > 0) return { ...subject, kind, ...history };
  // An account that only ever received from contracts has no transactions of its own.
  try {
    const internal = await read(chain, address, 'internal', limit);
    if (internal.transactions.length > 0) return { ...subject, kind: 'internal', ...internal };
    return { ...subject, kind, ...history, note: history.note ?? internal.note };
  } catch (error) {
    if (!isToolError(error) || error.code !== 'NO_EXPLORER') throw error;
    return { ...subject, kind, ...history, note: history.note ?? error.message };
  }
}
