import { isToolError, type FolderSource, type Tools } from '../../../core/index.js';
import type { FixOutput } from '../schemas.js';

export const SEARCH_TOOL = 'fuzz_contract';
const SEARCH = { seconds: 8, runs: 1500, save: false };

export interface Run {
  /** The simulator's verdict, or why it could not run. */
  verdict: string;
  scenario?: object;
}

/** Runs a contract in the simulator, by its tools, so that the checker also works without it. */
export class Simulation {
  constructor(
    private readonly tools: Tools,
    private readonly signal: AbortSignal,
    private readonly entry: string | undefined,
  ) {}

  search(source: FolderSource): Promise<Run> {
    return this.run(SEARCH_TOOL, { ...source, ...SEARCH });
  }

  /** Replays what forked the contract before it was fixed, and searches again. */
  async verify(fixed: FolderSource, before: Run): Promise<NonNullable<FixOutput['simulation']>> {
    const replay =
      before.scenario && (await this.run('simulate_cluster', { ...before.scenario, ...fixed }));
    return {
      before: before.verdict,
      replay: replay?.verdict,
      search: (await this.search(fixed)).verdict,
    };
  }

  private async run(tool: string, args: object): Promise<Run> {
    const { tools, signal, entry } = this;
    try {
      return await tools.call<Run>(tool, { ...args, entry }, { signal });
    } catch (error) {
      signal.throwIfAborted();
      if (!isToolError(error)) throw error;
      return { verdict: `not run: ${error.message}` };
    }
  }
}
