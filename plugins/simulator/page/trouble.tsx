import type { VNode } from 'preact';
import { labelFor, revealHidden } from '../../../web/format/text.js';
import { Badge } from '../../../web/ui/badge.js';
import { Diff } from '../../../web/ui/diff.js';
import type { Trouble } from '../dev/view.js';
import { placeOf } from './ledgers.js';
import { Section } from './section.js';

export function TroubleView({ ledger, summary, diff, causes }: Trouble): VNode {
  return (
    <Section title={`Ledger ${ledger} did not close`}>
      <p class="callout bad" role="alert">
        {revealHidden(summary)}
      </p>
      {causes.map(({ source, code, hint, ...place }) => (
        <>
          <p class="row">
            <Badge tone="bad">cause</Badge>
            <strong class="grow">{labelFor(source)}</strong>
            <code>{revealHidden(placeOf(place))}</code>
          </p>
          {code && <pre class="diff">{revealHidden(code)}</pre>}
          {hint && (
            <p class="callout good">
              <b>Fix</b> {hint}
            </p>
          )}
        </>
      ))}
      {diff && <Diff text={diff} />}
      <p class="note">
        Save a fix, and the same inputs run again from ledger {ledger - 1}. Resume goes on without
        them.
      </p>
    </Section>
  );
}
