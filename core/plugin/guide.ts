import { ANY_FOLDER } from '../workspace/workspace.js';

/** One line of the server's `instructions`. */
export interface GuideStep {
  /** The steps of all plugins are sorted by this. The built-in ones go from 10 to 90. */
  order: number;
  text: string;
  /** The tools of other plugins that the text names. It is left out unless all are loaded. */
  tools?: readonly string[];
}

// Clients cut instructions at 2 KB, and the steps must survive a long list of folders.
const MAX_FOLDERS_NAMED = 3;

function aboutFolders(folders: readonly string[]): string {
  if (folders.length === 0) return 'This server may touch no folder: send `files`, and not `dir`.';
  const more = folders.length > MAX_FOLDERS_NAMED ? ' and others' : '';
  const named = folders.slice(0, MAX_FOLDERS_NAMED).join(', ') + more;
  return (
    "Give the project's absolute path as `dir`, and send no `files`. Results are then brief: " +
    'follow `next`, and ask with detail "full" only for what was omitted. ' +
    (folders[0] === ANY_FOLDER ? 'Any folder is allowed.' : `Allowed folders: ${named}.`)
  );
}

export function writeInstructions(
  plugins: readonly { guide?: readonly GuideStep[] }[],
  folders: readonly string[],
  hasTool: (name: string) => boolean,
): string | undefined {
  const steps = plugins
    .flatMap(({ guide = [] }) => guide)
    .filter(({ tools = [] }) => tools.every(hasTool))
    .sort((a, b) => a.order - b.order)
    .map(({ text }, at) => `${at + 1}. ${text}`);
  if (steps.length === 0) return undefined;
  return ['Work in this order:', ...steps, aboutFolders(folders)].join('\n');
}
