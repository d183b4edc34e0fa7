import type { Locator } from '../diagnosis/locator.js';
import type { Output, Problem } from '../report.js';
import type { Outcome } from '../runtime/job.js';
import { layOutInputs, type User } from '../runtime/protocol.js';

const MAX_PER_KIND = 20;
const ONCE_A_ROUND: Problem['kind'][] = ['threw', 'crashed', 'expectation', 'stalled'];

/** The input that was read last, which is the likely culprit, and those never read. */
function findDropped(users: User[], readOffsets: number[]): Output[] {
  const { spans } = layOutInputs(users);
  const handled = new Set(readOffsets.slice(0, -1));
  return users.flatMap(({ name, inputs }, user) =>
    inputs
      .filter((_, input) => !handled.has(spans[user]?.[input]?.[0] ?? 0))
      .map(({ data }) => ({ user: name, data })),
  );
}

/** A run's problems. What several nodes or rounds report alike is listed once. */
export class ProblemList {
  private readonly byId = new Map<string, Problem>();

  constructor(private readonly locator: Locator) {}

  get all(): Problem[] {
    return [...this.byId.values()];
  }

  add(problem: Problem): void {
    const { kind, message, file, line, round, nodes = [] } = problem;
    const id = JSON.stringify([kind, message, file, line, ONCE_A_ROUND.includes(kind) && round]);
    const known = this.byId.get(id);
    if (known?.nodes) known.nodes = [...new Set([...known.nodes, ...nodes])].sort((a, b) => a - b);
    if (known || this.all.filter((other) => other.kind === kind).length >= MAX_PER_KIND) return;
    this.byId.set(id, problem);
  }

  addFaults({ faults, job }: Outcome, round: number): void {
    for (const { kind, message, frames = [], readOffsets } of faults) {
      const { file, line } = this.locator.locate(frames) ?? {};
      const dropped =
        readOffsets && kind !== 'cannot-start' ? findDropped(job.ledger.users, readOffsets) : [];
      const isRefusedWrite = job.ledger.isReadonly && message.includes('EACCES');
      const advice = isRefusedWrite
        ? '. A read request cannot write: check ctx.readonly first.'
        : '';
      this.add({
        kind,
        round,
        message: message.replaceAll(`${job.folder.stateFolder}/`, '') + advice,
        ...(file !== undefined && { file, line }),
        nodes: [job.node],
        ...(dropped.length > 0 && { droppedInputs: dropped }),
      });
    }
  }
}
