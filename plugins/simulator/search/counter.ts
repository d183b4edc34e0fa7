import type { Observation } from './observation.js';
import { mapLeaves } from './slots.js';
import { leavesOf, lineageOf, type Input, type Move, type Plan } from './visit.js';

const COUNTER_NAME = /nonce$|^seq(?:uence)?(?:_?(?:no|number))?$|^counter$/i;
/** Whose messages are counted together, in the order in which that is assumed. */
const SCOPES = ['sender', 'all'] as const;
const MISSES_TO_GIVE_UP = 8;

/** A field that must count up from message to message, so that none can be sent twice. */
export class Counter {
  private field?: { path: string; first: number };
  private misses = 0;

  /** `wasNumbered` says that this class chose the number that was sent. */
  learn({ visit, events, fields }: Observation, wasNumbered: boolean): void {
    if (visit.move.inputs.length !== 1) return;
    const sent = fields.find(
      ({ name, value }) => COUNTER_NAME.test(name) && Number.isInteger(value),
    );
    if (!sent) return;
    const { path, value } = sent;
    if (visit.hasEffect) this.field ??= { path, first: value as number };
    if (!wasNumbered) return;
    if (visit.hasEffect && visit.parent?.hasEffect) this.misses -= this.misses % MISSES_TO_GIVE_UP;
    const last = events.findLast(({ field }) => field);
    const isOnlyCheck = last === events.find(({ field, type }) => field && type === 'equal');
    if (!visit.hasEffect && last?.field === sent && !last.holds && isOnlyCheck) this.misses++;
  }

  /** The plan's moves with the numbers that are due, if each of its inputs is accepted. */
  number({ from, moves }: Plan): Move[] | undefined {
    const scope = SCOPES[Math.floor(this.misses / MISSES_TO_GIVE_UP)];
    if (!this.field || !scope) return undefined;
    const { path, first } = this.field;
    const due = new Map<string, number>();
    const keyOf = ({ user }: Input): string => (scope === 'sender' ? user : '');
    const accepted = lineageOf(from).flatMap(({ hasEffect, move }) =>
      hasEffect ? move.inputs : [],
    );
    for (const input of accepted) {
      const value = leavesOf([input]).find((leaf) => leaf.path === path)?.value;
      if (typeof value === 'number') due.set(keyOf(input), value + 1);
    }
    const numbered = (input: Input): Input => {
      const next = due.get(keyOf(input)) ?? first;
      due.set(keyOf(input), next + 1);
      return {
        ...input,
        data: mapLeaves(input.data, (leaf) => (leaf.path === path ? next : undefined)),
      };
    };
    return moves.map((move) => ({ ...move, inputs: move.inputs.map(numbered) }));
  }
}
