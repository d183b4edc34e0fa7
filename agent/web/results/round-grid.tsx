import type { VNode } from 'preact';
import { asText } from '../../../web/format/text.js';
import { Badge, type Tone } from '../../../web/ui/badge.js';

export interface Round {
  round: number;
  name?: string;
  status: string;
  /** One a node: a letter that agreeing nodes share, or a word such as "down". */
  nodes: string[];
  outputs: { user: string; data: unknown }[];
}

const TONES: Record<string, Tone> = {
  agreed: 'good',
  diverged: 'bad',
  violated: 'bad',
  hung: 'bad',
  failed: 'bad',
  stalled: 'warn',
  inconclusive: 'warn',
  down: 'warn',
};

export const toneOf = (status: string): Tone => TONES[status] ?? 'neutral';

const isLetter = (mark: string): boolean => /^[A-Z]{1,2}$/i.test(mark);

/** Green for a node that is with the majority, and red for one that is not. */
function toneOfNode(mark: string, all: readonly string[]): Tone {
  if (!isLetter(mark)) return toneOf(mark);
  const alike = all.filter((other) => other === mark).length;
  return alike * 2 > all.filter(isLetter).length ? 'good' : 'bad';
}

export function RoundGrid({ rounds }: { rounds: readonly Round[] }): VNode {
  const nodes = Array.from({ length: Math.max(...rounds.map((each) => each.nodes.length)) });
  return (
    <div class="scroller">
      <table class="rounds" aria-label="Rounds by nodes">
        <thead>
          <tr>
            <th>Round</th>
            {nodes.map((_, index) => (
              <th class="node">Node {index + 1}</th>
            ))}
            <th>Result</th>
            <th class="outputs">Outputs</th>
          </tr>
        </thead>
        <tbody>
          {rounds.map(({ round, name, status, nodes: marks, outputs }) => (
            <tr>
              <th scope="row" title={name}>
                {round}
              </th>
              {nodes.map((_, index) => {
                const mark = marks[index] ?? '-';
                return (
                  <td class="node">
                    <Badge tone={toneOfNode(mark, marks)}>{mark}</Badge>
                  </td>
                );
              })}
              <td>{status}</td>
              <td class="outputs">
                {outputs.map(({ user, data }) => (
                  <p>
                    <span class="note">{asText(user)}</span> <code>{asText(data)}</code>
                  </p>
                ))}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
