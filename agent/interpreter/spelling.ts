import { editDistance } from '../../core/text.js';

/** Lower case, with no accents or apostrophes. */
export const fold = (text: string): string =>
  text
    .normalize('NFD')
    .replace(/[\p{M}'’`´]/gu, '')
    .toLowerCase();

/** "Yeeess" and "yes" have the same skeleton. */
export const skeleton = (word: string): string => word.replace(/(.)\1+/gu, '$1');

// Real words that lie one slip away from a word of the vocabulary.
const NOT_TYPOS = new Set(
  `contact contacts contrast contest context concert prize pride prime prince piece walled ballet
  mallet sand seed spend dress adders mystery translation translations translate transition
  transport transform transcript traction attraction fiction junction sanction scam span scar white
  wrote writer crate cream bold built guild cell calm worse north wealth health feed feel feet gap
  texts tax lost last lust mouth month monkey honey chair china train brain plain adult audio
  depot employ defect optimist optimize optimal either other case baseball bass valve
  shoe snow slow plant plan planet talent taken broken`.split(/\s+/),
);

const sortLetters = (word: string): string => [...word].sort().join('');

const KEY_ROWS = ['qwertyuiop', 'asdfghjkl', 'zxcvbnm'];
const SOUND_ALIKE = ['aeiouy', 'cszk', 'mn'];

function keyOf(letter: string): [number, number] {
  const row = KEY_ROWS.findIndex((keys) => keys.includes(letter));
  return [row, (KEY_ROWS[row]?.indexOf(letter) ?? NaN) + row / 2];
}

/** Whether the one letter that differs lies on a neighbouring key, or sounds the same. */
function isLikelySwap(typed: string, word: string): boolean {
  const at = [...typed].findIndex((letter, index) => letter !== word[index]);
  const [got, meant] = [typed.charAt(at), word.charAt(at)];
  const [[row, column], [meantRow, meantColumn]] = [keyOf(got), keyOf(meant)];
  return (
    (Math.abs(row - meantRow) <= 1 && Math.abs(column - meantColumn) <= 1) ||
    SOUND_ALIKE.some((letters) => letters.includes(got) && letters.includes(meant))
  );
}

function isSlipOf(typed: string, word: string): boolean {
  if (typed.length < 3 || Math.abs(typed.length - word.length) > 2) return false;
  const mostEdits = word.length >= 8 ? 2 : 1;
  if ([...typed].filter((letter) => !word.includes(letter)).length > mostEdits) return false;
  const distance = editDistance(typed, word);
  if (word.length >= 8) return distance === 1 || (distance === 2 && typed[0] === word[0]);
  if (distance !== 1) return false;
  if (sortLetters(typed) === sortLetters(word)) return true;
  // Short words have many real neighbours, so less is forgiven.
  if (typed.length === word.length && !isLikelySwap(typed, word)) return false;
  if (word.length >= 6) return true;
  return typed[0] === word[0] && (word.length === 5 || (word.length === 4 && typed.length === 3));
}

/** The word that was most likely meant. Of equally near ones, the first. */
export function correct(typed: string, words: readonly string[]): string | undefined {
  if (NOT_TYPOS.has(typed)) return undefined;
  const bones = skeleton(typed);
  // No slip that is forgiven changes both ends of a word.
  const near = words.filter((word) => word[0] === typed[0] || word.at(-1) === typed.at(-1));
  const stretched = near.find(
    (word) => word.length > 2 && word[0] === typed[0] && skeleton(word) === bones,
  );
  if (stretched) return stretched;
  return near
    .filter((word) => isSlipOf(typed, word))
    .sort((a, b) => editDistance(typed, a) - editDistance(typed, b))[0];
}
