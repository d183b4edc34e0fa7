import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { maskSecrets } from '../../../secrets/index.js';
import { LOCK_FILE } from '../lock.js';
import { isInRuntime, type Plan } from './plan.js';

/** The changes to the project's own files. The runtime package is replaced as a whole. */
export function diffOf({ origin, write, remove }: Plan): string {
  const isShown = (file: string): boolean => !isInRuntime(file) && file !== LOCK_FILE;
  const patches = Object.keys(write)
    .filter(isShown)
    .sort()
    .map((file) => {
      const before = origin.text(file);
      const [from, to] = [before, write[file]].map((text = '') =>
        maskSecrets(text.replaceAll('\r\n', '\n')),
      );
      const options = { context: 2, headerOptions: FILE_HEADERS_ONLY };
      const oldName = before === undefined ? '/dev/null' : `a/${file}`;
      return createTwoFilesPatch(
        oldName,
        `b/${file}`,
        from ?? '',
        to ?? '',
        undefined,
        undefined,
        options,
      );
    });
  const removals = remove.filter(isShown).map((file) => `--- a/${file}\n+++ /dev/null\n`);
  return [...patches, ...removals].join('');
}
