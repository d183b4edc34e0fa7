import type { VNode } from 'preact';
import type { Network } from '../../protocol.js';
import { attempt } from '../../../web/alert.js';
import { chainId } from '../state/session.js';
import { Button } from '../../../web/ui/button.js';
import { switchNetwork } from '../wallet/connection.js';

export function SwitchButton({ network }: { network: Network }): VNode {
  return (
    <Button look="primary" onClick={() => attempt(() => switchNetwork(network))}>
      Switch to {network.displayName}
    </Button>
  );
}

export function SwitchOffer({ network }: { network: Network }): VNode {
  if (chainId.value === network.chainId) return <p>Your wallet is on {network.displayName}.</p>;
  return (
    <div class="row">
      <SwitchButton network={network} />
    </div>
  );
}
