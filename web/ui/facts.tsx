import type { ComponentChildren, VNode } from 'preact';

export type Fact = [label: string, value: ComponentChildren];

/** Labelled values. One that is undefined is left out. */
export function Facts({ facts }: { facts: readonly Fact[] }): VNode {
  const known = facts.filter(([, value]) => value !== undefined);
  return (
    <dl class="facts">
      {known.map(([label, value]) => (
        <div>
          <dt>{label}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
