// A step is one line, so the scripts in assets/ are folded to be handed over.
// eslint-disable-next-line project/import-direction -- these files are this package's own
import { readFileSync } from 'node:fs';
import { packagePath } from '../../../core/index.js';
import { JOINS_NODES } from '../joins-nodes.js';
import { sh } from './shell.js';

const read = (name: string): string =>
  readFileSync(packagePath('plugins', 'deploy', 'assets', name), 'utf8').replaceAll('\r', '');

const foldFunction = (text: string): string =>
  text
    .replace(/^ *#.*\n/gm, '')
    .replace(/ '\n[^']*'/g, (awkProgram) => awkProgram.replace(/\n */g, ' '))
    .replace(/(\{|\bthen|\bdo|\belse)\n */g, '$1 ')
    .replace(/\n */g, '; ');

/** Each function of a script as one step, and each "# " comment between them as another. */
export const functionsOf = (name: string): string[] =>
  (read(name).match(/^# .*|^\w+\(\) \{\n[^]*?^\}/gm) ?? []).map(foldFunction);

export function settingsFunction(): string {
  const script = read('settings.js')
    .replace(/^ *\/\/.*\n/gm, '')
    .replace(/\n\s*/g, ' ')
    .replaceAll("'", '"');
  return sh`settings() { node -e ${script.trim()} ${JOINS_NODES.source} "$@"; }`;
}
