import type { ComponentChildren, VNode } from 'preact';
import { Icon } from '../../../web/ui/icon.js';

interface LinkProps {
  href: string | undefined;
  children: ComponentChildren;
}

/** Plain text, unless `href` is an https address. */
export function ExternalLink({ href, children }: LinkProps): VNode {
  if (!href?.startsWith('https://')) return <>{children}</>;
  return (
    <a href={href} target="_blank" rel="noreferrer">
      {children} <Icon name="external" />
    </a>
  );
}
