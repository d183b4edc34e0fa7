import type { VNode } from 'preact';
import { count, plainNumber } from '../../../web/format/text.js';
import { Facts } from '../../../web/ui/facts.js';
import { Figure } from '../ui/figure.js';
import { Notes } from '../../../web/ui/notes.js';
import type { Result } from './result.js';

interface Estimate {
  inputs: { evrPerMoment: number; nodes: number; momentMinutes: number };
  perNodeEVR: number;
  exactTotalEVR: string;
  approxDurationHours: number;
  xah: { reserve: number; minFees: number };
  notes: string[];
}

export function LeaseCost({ output }: Result<Estimate>): VNode {
  const { inputs, perNodeEVR, exactTotalEVR, approxDurationHours, xah, notes } = output;
  const hours = inputs.momentMinutes / 60;
  const period = hours === 1 ? 'hour' : count(hours, 'hour');
  return (
    <>
      <Figure amount={exactTotalEVR} unit="EVR" />
      <Facts
        facts={[
          ['Lease', `${count(inputs.nodes, 'node')} for ${count(approxDurationHours, 'hour')}`],
          ['Rate', `${plainNumber(inputs.evrPerMoment)} EVR for each node, per ${period}`],
          ['Each node', `${plainNumber(perNodeEVR)} EVR`],
          ['Reserve', `${plainNumber(xah.reserve)} XAH`],
          ['Fees', `at least ${plainNumber(xah.minFees)} XAH`],
        ]}
      />
      <Notes notes={notes} />
    </>
  );
}
