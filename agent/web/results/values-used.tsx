import type { VNode } from 'preact';
import type { Json } from '../../protocol.js';
import { asText, labelFor, plainNumber } from '../../../web/format/text.js';
import { networkOf } from '../state/session.js';

const MAX_VALUE_LENGTH = 100;

function spell(name: string, value: unknown): string {
  const network = name === 'networkName' ? networkOf(Number(value)) : undefined;
  return network?.displayName ?? (typeof value === 'number' ? plainNumber(value) : asText(value));
}

/** The arguments of a call, but for code and other long ones. */
export function ValuesUsed({ args }: { args: Json }): VNode {
  const values = Object.entries(args)
    .filter(([name]) => !['source', 'files', 'fileName', 'rounds'].includes(name))
    .map(([name, value]) => `${asText(labelFor(name))}: ${spell(name, value)}`)
    .filter((text) => text.length <= MAX_VALUE_LENGTH);
  return (
    <p class="note" hidden={values.length === 0}>
      {values.join(' · ')}
    </p>
  );
}
