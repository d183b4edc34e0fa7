import type { VNode } from 'preact';
import type { DecodedCall } from '../../protocol.js';
import { asText } from '../../../web/format/text.js';

/** The arguments or results of a contract's function. */
export function NamedValues({ values }: { values: DecodedCall['args'] }): VNode {
  return (
    <ul class="named-values">
      {values.map(({ name, type, value }) => (
        <li>
          <span class="note">{asText(`${type} ${name}`.trim())}</span> <code>{asText(value)}</code>
        </li>
      ))}
    </ul>
  );
}

export function CallView({ call }: { call: DecodedCall }): VNode {
  return (
    <>
      <code>{asText(call.name)}</code>
      <NamedValues values={call.args} />
    </>
  );
}
