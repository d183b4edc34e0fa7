import type { VNode } from 'preact';
import { download } from '../../../web/download.js';
import { exchanges, MAX_EXCHANGES, type Exchange } from '../state/traffic.js';
import { Badge } from '../../../web/ui/badge.js';
import { Button } from '../../../web/ui/button.js';
import { JsonBlock } from '../../../web/ui/code-block.js';
import { Disclosure } from '../../../web/ui/disclosure.js';

function Row({ exchange: { name, channel, args, output, error } }: { exchange: Exchange }): VNode {
  const outcome = error ? <Badge tone="bad">{error.code}</Badge> : <Badge tone="good">ok</Badge>;
  const summary = (
    <>
      <code class="grow">{name}</code> <span class="note">{channel}</span>
      {error || output ? outcome : <Badge>no answer yet</Badge>}
    </>
  );
  return (
    <li>
      <Disclosure summary={summary}>
        <h3>Request</h3>
        <JsonBlock value={{ name, arguments: args }} />
        <h3>Response</h3>
        <JsonBlock value={error ? { error } : (output ?? null)} />
      </Disclosure>
    </li>
  );
}

export function TrafficPanel(): VNode {
  const list = exchanges.value;
  const save = (): void => download('tool-traffic.json', JSON.stringify(list, null, 2));
  return (
    <section class="traffic stack" aria-label="Tool traffic">
      <div class="spread">
        <div>
          <h2>Tool traffic</h2>
          <p class="note">The last {MAX_EXCHANGES} calls, newest first, as sent and received.</p>
        </div>
        <Button icon="download" disabled={list.length === 0} onClick={save}>
          Download
        </Button>
      </div>
      {list.length === 0 && <p class="muted">No tool has been called yet.</p>}
      <ul class="ruled">
        {list.toReversed().map((exchange) => (
          <Row key={exchange.id} exchange={exchange} />
        ))}
      </ul>
    </section>
  );
}
