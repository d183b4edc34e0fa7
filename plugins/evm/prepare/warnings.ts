import { zeroAddress } from 'viem';
import type { DecodedCall, NamedValue, Warning } from '../schemas/outputs.js';
import type { Draft } from './simulate.js';

// Besides 2^256 - 1, apps use the largest uint96, uint128 or uint160 to mean "no limit".
const UNLIMITED = 2n ** 96n - 1n;
const BEYOND_ANY_SUPPLY = 10n ** 36n;
const APPROVALS = /^(approve|increaseAllowance|increaseApproval|approveAndCall|permit)$/;

/** A large round number is a real amount of a token with a large supply. */
export function isUnlimited(units: unknown): boolean {
  const amount = BigInt(String(units));
  const isLargestOfItsWidth = (amount & (amount + 1n)) === 0n;
  return amount >= BEYOND_ANY_SUPPLY || (amount >= UNLIMITED && isLargestOfItsWidth);
}

function approvalWarning({ name, signature, args }: DecodedCall): string | undefined {
  if (signature === 'setApprovalForAll(address,bool)' && args[1]?.value === true) {
    return `${String(args[0]?.value)} will be able to move all your tokens of this collection, now and later.`;
  }
  const amountAt = args.findIndex(({ type }) => /^uint\d+$/.test(type));
  const [spender, amount] = [args[amountAt - 1], args[amountAt]];
  if (!APPROVALS.test(name) || spender?.type !== 'address' || !amount) return undefined;
  // An NFT's id may be any number.
  if (/^_?(token)?id$/i.test(amount.name) || !isUnlimited(amount.value)) return undefined;
  return `This approval is unlimited in effect: ${String(spender.value)} will be able to spend all your tokens, now and later.`;
}

const holdsZeroAddress = ({ type, value }: NamedValue): boolean =>
  type.includes('address') && JSON.stringify(value).includes(`"${zeroAddress}"`);

/** What a person should know before signing, from the transaction alone. */
export function warningsFor({ from, to }: Draft, call?: DecodedCall): Warning[] {
  const zeroArgument = call?.args.find(holdsZeroAddress);
  const isSentToItself =
    call?.signature === 'transfer(address,uint256)' && call.args[0]?.value === to;
  const messages = {
    UNLIMITED_APPROVAL: call && approvalWarning(call),
    ZERO_ADDRESS:
      to === zeroAddress
        ? 'The recipient is the zero address. What is sent there is lost for good.'
        : zeroArgument &&
          `The argument ${zeroArgument.name || zeroArgument.type} holds the zero address. What is given to it is lost for good.`,
    TOKEN_TO_ITSELF:
      isSentToItself &&
      "The recipient is the token's own contract, from which tokens can rarely be recovered.",
    NO_SENDER:
      !from &&
      'No userAddress was given, so this was simulated from a stand-in sender and no balance was checked.',
  };
  return Object.entries(messages).flatMap(([code, message]) =>
    message ? [{ code, message }] : [],
  );
}
