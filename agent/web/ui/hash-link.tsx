import type { VNode } from 'preact';
import { shorten } from '../../../web/format/text.js';
import { networkOf } from '../state/session.js';
import { CopyButton } from '../../../web/ui/copy-button.js';
import { ExternalLink } from './external-link.js';

/** A transaction's hash, linked to its network's explorer if there is one. */
export function HashLink({ hash, chainId }: { hash: string; chainId: number }): VNode {
  const explorer = networkOf(chainId)?.explorerUrl;
  return (
    <span class="hash">
      <ExternalLink href={explorer && `${explorer}/tx/${encodeURIComponent(hash)}`}>
        <code title={hash}>{shorten(hash)}</code>
      </ExternalLink>
      <CopyButton text={hash} />
    </span>
  );
}
