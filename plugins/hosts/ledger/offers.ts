import type { Host } from '../host.js';
import { Exact, priceFields } from '../price.js';
import type { XahauServer } from './server.js';
import type { Snapshot } from './snapshot.js';
import { issuedAmount, readLeaseTokens, type LeaseToken } from './tokens.js';

export interface Offers {
  /** Of those that anyone can buy and the host will honour, in the ledger's order. */
  prices: string[];
  /** Reserved, in another currency, or at another price than their URI's. */
  unsound: number;
  /** evdevkit buys the first offer that is listed, and checks nothing of it. */
  isFirstUnsound: boolean;
}

function isSound({ Amount, Destination, price }: LeaseToken, evrIssuer: string): boolean {
  const { data: amount } = issuedAmount.safeParse(Amount);
  return (
    Destination === undefined &&
    amount?.currency === 'EVR' &&
    amount.issuer === evrIssuer &&
    Number(price) > 0 &&
    new Exact(amount.value).eq(price)
  );
}

export async function readOffers(
  server: XahauServer,
  { ledger, evrIssuer }: Snapshot,
  host: string,
): Promise<Offers> {
  const tokens = (await readLeaseTokens(server, host, ledger)) ?? [];
  const offered = tokens.filter(({ Issuer, Amount }) => Issuer === host && Amount !== undefined);
  const sound = offered.filter((token) => isSound(token, evrIssuer));
  return {
    prices: sound.map(({ price }) => price),
    unsound: offered.length - sound.length,
    isFirstUnsound: offered[0] !== sound[0],
  };
}

export const hasSeveralPrices = ({ prices }: Offers): boolean => new Set(prices).size > 1;

/** The host with its offers in place of its claims. With no offer, it has no price. */
export const withOffers = (host: Host, { prices }: Offers): Host => ({
  ...host,
  ...priceFields(prices[0]),
  availableInstances: prices.length,
});
