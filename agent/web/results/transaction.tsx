import type { VNode } from 'preact';
import type { DecodedCall } from '../../protocol.js';
import { count, localTime, revealHidden } from '../../../web/format/text.js';
import { networkName } from '../state/session.js';
import { Badge, type Tone } from '../../../web/ui/badge.js';
import { Disclosure } from '../../../web/ui/disclosure.js';
import { Facts, type Fact } from '../../../web/ui/facts.js';
import { HashLink } from '../ui/hash-link.js';
import { Notes } from '../../../web/ui/notes.js';
import { DataView } from './data-view.js';
import { CallView } from './named-values.js';
import type { Result } from './result.js';

interface Details {
  chainId: number;
  symbol: string;
  hash: string;
  status: 'pending' | 'success' | 'failed';
  from: string;
  to?: string;
  contractAddress?: string;
  nonce: number;
  value: string;
  gasLimit: string;
  gasUsed?: string;
  gasPriceGwei?: string;
  fee?: string;
  blockNumber?: number;
  time?: string;
  selector?: string;
  call?: DecodedCall;
  revertReason?: string;
  logs: { address: string; event?: DecodedCall }[];
  notes: string[];
}

const TONES: Record<Details['status'], Tone> = { pending: 'busy', success: 'good', failed: 'bad' };

const code = (text?: string): VNode | undefined => (text ? <code>{text}</code> : undefined);

function factsOf(details: Details): Fact[] {
  const {
    chainId,
    symbol,
    status,
    call,
    fee,
    gasUsed,
    gasLimit,
    gasPriceGwei,
    time,
    revertReason,
  } = details;
  return [
    ['Status', <Badge tone={TONES[status]}>{status}</Badge>],
    ['Reason', revertReason && revealHidden(revertReason)],
    ['Hash', <HashLink hash={details.hash} chainId={chainId} />],
    ['Network', networkName(chainId)],
    ['Block', details.blockNumber],
    ['Time', time && localTime(time)],
    ['From', code(details.from)],
    ['To', code(details.to)],
    ['Created', code(details.contractAddress)],
    ['Amount', <strong>{`${details.value} ${symbol}`}</strong>],
    ['Call', call ? <CallView call={call} /> : code(details.selector)],
    ['Fee', fee && `${fee} ${symbol}`],
    ['Gas', gasUsed ? `${gasUsed} used of ${gasLimit}` : `at most ${gasLimit}`],
    ['Gas price', gasPriceGwei && `${gasPriceGwei} gwei`],
    ['Nonce', details.nonce],
  ];
}

export function TransactionDetails({ output }: Result<Details>): VNode {
  const { logs, notes } = output;
  return (
    <>
      <Facts facts={factsOf(output)} />
      {logs.length > 0 && (
        <Disclosure summary={count(logs.length, 'event')}>
          <ul class="ruled">
            {logs.map(({ event, ...log }) => (
              <li>
                {event && <CallView call={event} />}
                <DataView value={log} />
              </li>
            ))}
          </ul>
        </Disclosure>
      )}
      <Notes notes={notes} />
    </>
  );
}
