import path from 'node:path';
import { isFile, listFiles, readText, relativePath, statOf } from './disk.js';

const MAX_FILE_BYTES = 8 * 1024 * 1024;
const INSIDE_A_PACKAGE = /(^|\/)node_modules\/(@[^/]+\/)?[^@/][^/]*\/(?!package\.json$)/;
const INSIDE_GIT = /(^|\/)\.git\/(?!config$)/;

/** The name of a binary or huge file still counts, so it goes in with no text. */
function textOrNothing(file: string): string {
  const text = (statOf(file)?.size ?? 0) > MAX_FILE_BYTES ? '' : readText(file);
  return text.includes('\0') ? '' : text;
}

/** The `files` for check_deployment: the manifest, the override, and what would be uploaded. */
export function deploymentFilesOf(root: string): Record<string, string> {
  const matters = (file: string): boolean =>
    ![INSIDE_A_PACKAGE, INSIDE_GIT].some((pattern) => pattern.test(relativePath(root, file)));
  const dist = path.join(root, 'dist');
  const files = [
    ...['package.json', 'hp.cfg.override'].map((name) => path.join(root, name)).filter(isFile),
    ...(statOf(dist)?.isDirectory() ? listFiles(dist, { enters: matters }).filter(matters) : []),
  ];
  return Object.fromEntries(files.map((file) => [relativePath(root, file), textOrNothing(file)]));
}
