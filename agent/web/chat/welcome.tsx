import type { VNode } from 'preact';
import { sendMessage } from '../state/chat.js';
import { account, mayUseTools } from '../state/session.js';

function Examples({ title, examples }: { title: string; examples: string[] }): VNode {
  return (
    <div class="stack">
      <h3>{title}</h3>
      {examples.map((text) => (
        <button class="tile" disabled={!mayUseTools.value} onClick={() => sendMessage(text)}>
          {text}
        </button>
      ))}
    </div>
  );
}

const EVERNODE = ['Generate a HotPocket escrow contract and check it', 'Find cheap Evernode hosts'];
const FOR_GUESTS = ['What is the gas price on Base?', 'What is the price of ETH?'];
const FOR_MEMBERS = ['What is my balance?', 'Show my last transactions'];

export function Welcome(): VNode {
  return (
    <div class="welcome">
      <h2>What do you want to do?</h2>
      <p class="muted">
        Build a HotPocket contract that holds consensus, or work with an EVM chain. Nothing is sent
        until you confirm it and sign in your own wallet.
      </p>
      <div class="examples">
        <Examples title="Evernode" examples={EVERNODE} />
        <Examples title="EVM chains" examples={account.value ? FOR_MEMBERS : FOR_GUESTS} />
      </div>
    </div>
  );
}
