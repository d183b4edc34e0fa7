import type { VNode } from 'preact';
import type { Card, CardState } from '../../protocol.js';
import { count, revealHidden, roughly } from '../../../web/format/text.js';
import { CallView } from '../results/named-values.js';
import { Badge, type Tone } from '../../../web/ui/badge.js';
import { CodeBlock } from '../../../web/ui/code-block.js';
import { Disclosure } from '../../../web/ui/disclosure.js';
import { Facts, type Fact } from '../../../web/ui/facts.js';
import { HashLink } from '../ui/hash-link.js';
import { Notes } from '../../../web/ui/notes.js';
import { CardActions } from './card-actions.js';

const STATES: Record<CardState, [Tone, string]> = {
  open: ['warn', 'Needs your confirmation'],
  signing: ['busy', 'In your wallet'],
  sent: ['good', 'Sent'],
  rejected: ['neutral', 'Not signed'],
  cancelled: ['neutral', 'Cancelled'],
  expired: ['neutral', 'Expired'],
  void: ['neutral', 'Void: the account or network changed'],
};

function factsOf({ network, from, to, amount, call, fee, hash }: Card): Fact[] {
  const kind = network.testnet ? <Badge>Test coins</Badge> : <Badge tone="warn">Real funds</Badge>;
  return [
    [
      'Network',
      <>
        {network.displayName} {kind}
      </>,
    ],
    ['From', <code>{from}</code>],
    ['To', to ? <code>{to}</code> : 'A new contract'],
    ['Amount', <strong>{amount}</strong>],
    ['Call', call && <CallView call={call} />],
    ['Fee', fee ? `about ${roughly(fee)}` : 'Unknown: your wallet will show it'],
    ['Hash', hash && <HashLink hash={hash} chainId={network.chainId} />],
  ];
}

export function CardView({ id, card }: { id: string; card: Card }): VNode {
  const { state, summary, data, warnings } = card;
  const [tone, word] = STATES[state];
  const title = revealHidden(card.title);
  // Only a call with arguments can gain by it, as when it gives a token amount in whole tokens.
  const isSummaryNews = card.to !== undefined && Boolean(card.call?.args.length);
  return (
    <article class={`panel card ${state}`} aria-label={title}>
      <header>
        <h2>{title}</h2>
        <Badge tone={tone}>{word}</Badge>
      </header>
      <div class="stack">
        <Facts facts={factsOf(card)} />
        {isSummaryNews && <Notes notes={[summary]} />}
        <Notes notes={warnings} isWarning />
        {data && (
          <Disclosure summary={`Data (${count(data.length / 2 - 1, 'byte')})`}>
            <CodeBlock text={data} />
          </Disclosure>
        )}
        <CardActions id={id} card={card} />
      </div>
    </article>
  );
}
