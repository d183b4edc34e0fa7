// A contract on the runtime refuses every input if one of its settings is wrong.
import path from 'node:path';
import { isRecord } from '../../../core/index.js';
import { parseSettings, SETTINGS } from '../../../runtime/settings.js';
import { wholeFile, type Finding } from '../../hotpocket/index.js';
import { inState, type Upload } from './project.js';

interface Source {
  file: string;
  /** Missing if the file is not one JSON object. */
  settings?: Record<string, unknown>;
}

/** The later one overrides the earlier. */
function sourcesOf(upload: Upload): Source[] {
  const config = path.posix.join(upload.root, 'src/config.json');
  return [config, inState(upload, 'config.override.json')].map((file) => {
    const settings = parseSettings(upload.folder.read(file));
    return { file, settings: isRecord(settings) ? settings : undefined };
  });
}

export const contractSettings = (upload: Upload): Record<string, unknown> =>
  Object.assign({}, ...sourcesOf(upload).map(({ settings }) => settings));

const finding = (file: string, problem: string): Finding => ({
  ...wholeFile(file),
  rule: 'bad-config',
  severity: 'high',
  why: `The contract would refuse every input: ${problem}`,
  fix: "Correct it, and build again. `simulate` also tries the settings that are the contract's own.",
});

/** Those that the runtime gives every contract. The rest are known only by running it. */
export function checkSettings(upload: Upload): Finding[] {
  if (!upload.folder.stat(path.posix.join(upload.root, 'src/runtime/settings.js'))) return [];
  const sources = sourcesOf(upload);
  const malformed = sources
    .filter(({ settings }) => !settings)
    .map(({ file }) => finding(file, 'this is not one JSON object.'));
  const wrong = Object.entries(SETTINGS).flatMap(([name, read]) => {
    const source = sources.findLast(({ settings = {} }) => Object.hasOwn(settings, name));
    try {
      read(source?.settings?.[name], name);
      return [];
    } catch (error) {
      return finding(source?.file ?? '', (error as Error).message);
    }
  });
  return [...malformed, ...wrong];
}
