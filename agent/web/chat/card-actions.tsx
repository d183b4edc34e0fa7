import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Card } from '../../protocol.js';
import { attempt } from '../../../web/alert.js';
import { awaitingWallet, cancelCard, confirmCard } from '../state/cards.js';
import { catchUp, chainId } from '../state/session.js';
import { Button } from '../../../web/ui/button.js';
import { SwitchButton } from './switch-offer.js';

/** The server decides when a card has expired, and its clock may differ, so at zero this keeps asking it. */
function Countdown({ expiresAt }: { expiresAt: number }): VNode {
  const now = useSignal(Date.now());
  useEffect(() => {
    const timer = setInterval(() => (now.value = Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.ceil((expiresAt - now.value) / 1000));
  useEffect(() => {
    if (seconds === 0) void catchUp();
  }, [now.value]);
  return (
    <span class="note countdown" role="timer" aria-live="off">
      Expires in {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, '0')}
    </span>
  );
}

export function CardActions({ id, card }: { id: string; card: Card }): VNode | null {
  const isUndecided = card.state === 'open' || card.state === 'signing';
  if (!isUndecided) return null;
  if (awaitingWallet.value.includes(id)) return <p class="working">Waiting for your wallet</p>;
  if (card.state === 'signing') {
    return (
      <p class="callout warn">
        This went to your wallet before a reload or from another tab, so the answer cannot be seen
        here. Look in the wallet before you send it again.
      </p>
    );
  }
  return (
    <div class="row">
      {chainId.value === card.network.chainId ? (
        <Button look="primary" onClick={() => attempt(() => confirmCard(id))}>
          Confirm
        </Button>
      ) : (
        <SwitchButton network={card.network} />
      )}
      <Button onClick={() => attempt(() => cancelCard(id))}>Cancel</Button>
      <Countdown expiresAt={card.expiresAt} />
    </div>
  );
}
