// What one server says.
import type { Target } from '../money/address.js';
import { encode } from './encode.js';
import { holdingsOf, type RootFields } from './events.js';
import { isUnchanged, readHistory, type Standing } from './history.js';
import { paymentTo } from './payment.js';
import type { Rpc } from './server.js';
import type { Settings } from './settings.js';
import type { Question, Quote, SignerList, View } from './types.js';

const USUAL_BASE_FEE = 10;

interface AccountInfo {
  validated: boolean;
  ledger_index: number;
  account_data: RootFields & { Balance: string; Sequence: number; signer_lists?: SignerList[] };
}

export interface Look extends View {
  signerList?: SignerList;
}

async function requireNetwork(rpc: Rpc, networkId: number): Promise<void> {
  const { info } = await rpc<{ info: { network_id: number } }>('server_info');
  // The same address exists on every network, and test XAH is free.
  if (info.network_id !== networkId) {
    throw new Error(`the server is on network ${info.network_id}, not ${networkId}`);
  }
}

async function quote(rpc: Rpc, to: Target, list: SignerList, settings: Settings): Promise<Quote> {
  const terms = { Amount: '1', Fee: '0', Sequence: 0, LastLedgerSequence: 0 };
  const { drops } = await rpc<{ drops: Record<string, string> }>('fee', {
    tx_blob: encode(paymentTo(to, settings, terms)),
  });
  const withHooks = Number(drops.base_fee);
  const perSignature = Number(drops.base_fee_no_hooks ?? USUAL_BASE_FEE);
  const least = withHooks + perSignature * list.SignerEntries.length;
  const underLoad = Math.ceil((least * Number(drops.open_ledger_fee)) / withHooks);
  return { least, offer: Math.max(least, Math.min(underLoad, settings.maxFeeDrops)) };
}

/** Throws if the server cannot be relied on. With nothing to do and nothing new, it is one call. */
export async function lookAt(rpc: Rpc, asked: Question, settings: Settings): Promise<Look> {
  const { account, networkId } = settings;
  const params = { account, ledger_index: 'validated', signer_lists: true };
  const info = await rpc<AccountInfo>('account_info', params);
  const { Balance: balance, Sequence: sequence, signer_lists: lists } = info.account_data;
  const holdings = holdingsOf(info.account_data);
  const now: Standing = { account, balance, sequence, holdings, height: info.ledger_index };
  if (info.validated !== true) throw new Error('the server has no validated ledger');
  const isBehind = now.height < asked.cursor.ledger;
  if (isBehind || (asked.priced.length === 0 && isUnchanged(asked, now))) {
    return { events: [], quotes: {} };
  }

  // An account that stands as the books have it brings nothing new into them.
  if (!isUnchanged(asked, now)) await requireNetwork(rpc, networkId);
  const events = await readHistory(rpc, asked, now);
  const { payment } = asked;
  const isLive = payment?.Sequence === sequence && now.height < payment.LastLedgerSequence;
  const signerList = lists?.[0];
  const quotes: View['quotes'] = {};
  try {
    for (const payout of asked.priced) {
      if (signerList && !isLive) quotes[payout.id] = await quote(rpc, payout, signerList, settings);
    }
  } catch (error) {
    if (events.length === 0) throw error;
  }
  return { events, tip: { height: now.height, sequence }, quotes, signerList };
}
