import type { FolderSource, Tools, Workspace } from '../../../core/index.js';
import { isBundlerOutput, type Finding } from '../../hotpocket/index.js';
import type { Checker } from '../coverage/flagged.js';

const TOOL = 'check_determinism';

/** Asks the checker by its tool, so that the simulator also runs where that is not loaded. */
export function checkerIn(
  { tools, workspace }: { tools: Tools; workspace: Workspace },
  source: FolderSource,
  signal: AbortSignal,
): Checker | undefined {
  if (!tools.has(TOOL)) return undefined;
  return async (entry) => {
    // In a bundle the checker cannot tell the contract from its libraries.
    if (isBundlerOutput(String((await workspace.open(source)).read(entry)))) return undefined;
    try {
      return (await tools.call<{ findings: Finding[] }>(TOOL, { ...source, entry }, { signal }))
        .findings;
    } catch {
      // A project can be too large to check and still run. The verdict then says what is missing.
      signal.throwIfAborted();
      return undefined;
    }
  };
}
