import { randomBytes } from 'node:crypto';
import { getAddress, verifyMessage, type Hex } from 'viem';
import { createSiweMessage } from 'viem/siwe';
import { Refusal } from '../../transports/index.js';
import type { Wallet } from '../protocol.js';

const CHALLENGE_LIFETIME_MS = 5 * 60_000;

export interface Challenge {
  wallet: Wallet;
  message: string;
  expiresAt: number;
}

/** An EIP-4361 message. The server writes and keeps it, so none of it is taken on trust later. */
export function createChallenge(origin: string, { account, chainId }: Wallet): Challenge {
  const expiresAt = Date.now() + CHALLENGE_LIFETIME_MS;
  const address = getAddress(account);
  const message = createSiweMessage({
    domain: new URL(origin).host,
    uri: origin,
    address,
    chainId,
    version: '1',
    statement: 'Sign in to the Evernode MCP chat. This sends no transaction and costs nothing.',
    nonce: randomBytes(16).toString('hex'),
    expirationTime: new Date(expiresAt),
  });
  return { wallet: { account: address, chainId }, message, expiresAt };
}

export async function verifyChallenge(
  challenge: Challenge | undefined,
  signature: string,
): Promise<Wallet> {
  if (!challenge || challenge.expiresAt <= Date.now()) {
    throw new Refusal(401, 'UNAUTHORIZED', 'The sign-in request has expired.', 'Sign in again.');
  }
  const { wallet, message } = challenge;
  const signed = { address: wallet.account as Hex, message, signature: signature as Hex };
  if (await verifyMessage(signed).catch(() => false)) return wallet;
  const hint = 'Sign with that account. Smart-contract accounts cannot sign in.';
  throw new Refusal(401, 'UNAUTHORIZED', `The signature is not from ${wallet.account}.`, hint);
}
