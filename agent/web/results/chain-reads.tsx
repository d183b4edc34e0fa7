import type { VNode } from 'preact';
import { asText, localTime, shorten } from '../../../web/format/text.js';
import { networkName } from '../state/session.js';
import { Badge } from '../../../web/ui/badge.js';
import { Facts } from '../../../web/ui/facts.js';
import { Figure } from '../ui/figure.js';
import { HashLink } from '../ui/hash-link.js';
import { Notes } from '../../../web/ui/notes.js';
import { Table, type Column } from '../../../web/ui/table.js';
import type { Result } from './result.js';

interface OnNetwork {
  chainId: number;
  symbol: string;
}

interface Holding extends OnNetwork {
  address: string;
  balance: string;
}

export function Balance({ output }: Result<Holding>): VNode {
  return (
    <div>
      <Figure amount={output.balance} unit={output.symbol} />
      <p class="note">
        <code>{output.address}</code> on {networkName(output.chainId)}
      </p>
    </div>
  );
}

type TokenHolding = Holding & { token: { address: string; symbol?: string } };

export function TokenBalance({ output, args }: Result<TokenHolding>): VNode {
  const { address, symbol = 'tokens' } = output.token;
  return (
    <>
      <Balance output={{ ...output, symbol }} args={args} />
      <Facts facts={[['Token', <code>{address}</code>]]} />
    </>
  );
}

interface Fees extends OnNetwork {
  gasPriceGwei: string;
  baseFeeGwei?: string;
  maxPriorityFeeGwei?: string;
  transferFee: string;
}

export function GasPrice({ output }: Result<Fees>): VNode {
  const { baseFeeGwei, maxPriorityFeeGwei } = output;
  return (
    <>
      <Figure amount={output.gasPriceGwei} unit="gwei" />
      <Facts
        facts={[
          ['Network', networkName(output.chainId)],
          ['Base fee', baseFeeGwei && `${baseFeeGwei} gwei`],
          ['Priority fee', maxPriorityFeeGwei && `${maxPriorityFeeGwei} gwei`],
          ['A transfer costs', `${output.transferFee} ${output.symbol}`],
        ]}
      />
    </>
  );
}

interface Quote {
  id: string;
  prices: Record<string, string>;
  updatedAt?: string;
  source: string;
  notes: string[];
}

export function Price({ output: { id, prices, updatedAt, source, notes } }: Result<Quote>): VNode {
  return (
    <div>
      {Object.entries(prices).map(([currency, price]) => (
        <Figure amount={price} unit={currency.toUpperCase()} />
      ))}
      <Notes
        notes={[`${id}, from ${source}${updatedAt ? `, ${localTime(updatedAt)}` : ''}`, ...notes]}
      />
    </div>
  );
}

interface Past {
  hash: string;
  time: string;
  from: string;
  to?: string;
  value: string;
  symbol: string;
  status: string;
}

const party = (address?: string): VNode =>
  address ? <code title={address}>{shorten(address)}</code> : <>New contract</>;

const historyColumns = (chainId: number): Column<Past>[] => [
  { heading: 'Time', value: ({ time }) => time, draw: ({ time }) => localTime(time) },
  { heading: 'From', value: ({ from }) => from, draw: ({ from }) => party(from) },
  { heading: 'To', value: ({ to }) => to, draw: ({ to }) => party(to) },
  {
    heading: 'Amount',
    isNumeric: true,
    value: ({ value }) => value,
    draw: ({ value, symbol }) => asText(`${value} ${symbol}`),
  },
  {
    heading: 'Status',
    value: ({ status }) => status,
    draw: ({ status }) => <Badge tone={status === 'success' ? 'good' : 'bad'}>{status}</Badge>,
  },
  {
    heading: 'Hash',
    value: ({ hash }) => hash,
    draw: ({ hash }) => <HashLink hash={hash} chainId={chainId} />,
  },
];

type Listing = OnNetwork & { address: string; transactions: Past[]; note?: string };

export function History({
  output: { address, chainId, transactions, note },
}: Result<Listing>): VNode {
  return (
    <>
      {transactions.length === 0 ? (
        <p>No transactions were found.</p>
      ) : (
        <Table label="Transactions" columns={historyColumns(chainId)} rows={transactions} />
      )}
      <Notes notes={[`${address} on ${networkName(chainId)}`, note]} />
    </>
  );
}
