import type { Abi, AbiFunction } from 'viem';
import { clip, KernelError } from '../../../core/index.js';
import { ambiguous } from '../errors.js';
import { signatureOf } from './decode.js';
import { functionsOf } from './parse-abi.js';

/** "transfer(address to, uint amount)" as "transfer(address,uint256)". */
const canonical = (text: string): string =>
  text
    .replace(/^function\s+/, '')
    .replace(/(?<=[\w\])])(\s+[\w$]+)+(?=\s*[,)])/g, '')
    .replace(/(?<=[(,\s])(u?int)\b/g, '$1256')
    .replace(/\s/g, '');

/** The function that a name or signature means. Overloads are told apart by count, or asked about. */
export function chooseFunction(abi: Abi, text: string, argumentCount: number): AbiFunction {
  const functions = functionsOf(abi);
  const wanted = canonical(text);
  const labelOf = (item: AbiFunction): string =>
    wanted.includes('(') ? signatureOf(item) : item.name;
  const exact = functions.filter((item) => labelOf(item) === wanted);
  const named =
    exact.length > 0
      ? exact
      : functions.filter((item) => labelOf(item).toLowerCase() === wanted.toLowerCase());
  const fitting = named.filter(({ inputs }) => inputs.length === argumentCount);
  const candidates = fitting.length > 0 ? fitting : named;

  const [chosen] = candidates;
  if (!chosen) {
    throw new KernelError('NOT_FOUND', `The contract has no function "${clip(text)}".`, {
      hint: `It has: ${functions.map(signatureOf).join(', ') || 'no functions'}.`,
    });
  }
  const signatures = [...new Set(candidates.map(signatureOf))];
  if (signatures.length > 1)
    throw ambiguous('AMBIGUOUS_FUNCTION', `Which ${clip(text)} do you mean?`, signatures);
  return chosen;
}
