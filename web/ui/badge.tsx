import type { ComponentChildren, VNode } from 'preact';

export type Tone = 'neutral' | 'good' | 'warn' | 'bad' | 'busy';

interface BadgeProps {
  tone?: Tone;
  children: ComponentChildren;
}

export function Badge({ tone = 'neutral', children }: BadgeProps): VNode {
  return <span class={`badge ${tone}`}>{children}</span>;
}
