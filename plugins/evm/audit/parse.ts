import type { SourceUnit } from 'solidity-ast';
import { EvmError } from '../errors.js';
import type { ReadImport } from '../compiler/imports.js';
import { errorsIn, listErrors, runSolc } from '../compiler/solc.js';
import { modernize } from './modernize.js';

export const SOURCE_NAME = 'Source.sol';

export interface Parsed {
  unit: SourceUnit;
  imported: SourceUnit[];
  importedTexts: Record<string, string>;
  missingImports: string[];
}

async function parseFile(name: string, text: string): Promise<SourceUnit> {
  const settings = { stopAfter: 'parsing', outputSelection: { '*': { '': ['ast'] } } };
  const { sources, messages } = await runSolc({ [name]: text }, settings);
  const ast = sources?.[name]?.ast;
  if (ast && errorsIn(messages).length === 0) return ast;
  throw new EvmError(
    'COMPILE_FAILED',
    `The source cannot be parsed, so it was not audited.\n${listErrors(messages)}`,
    {
      hint: 'Mend the syntax and try again.',
    },
  );
}

/**
 * solc's syntax trees, with no type checking: code for another compiler version, or with imports
 * that are not at hand, parses though it does not compile.
 */
export async function parseWithImports(source: string, readImport: ReadImport): Promise<Parsed> {
  const unit = await parseFile(SOURCE_NAME, modernize(source));
  const units = [unit];
  const seen = new Set<string>();
  const importedTexts: Record<string, string> = {};
  const missingImports: string[] = [];
  for (const { nodes } of units) {
    for (const node of nodes) {
      if (node.nodeType !== 'ImportDirective' || seen.has(node.absolutePath)) continue;
      seen.add(node.absolutePath);
      const file = readImport(node.absolutePath);
      if ('contents' in file) {
        importedTexts[node.absolutePath] = file.contents;
        units.push(await parseFile(node.absolutePath, file.contents));
      } else missingImports.push(node.file);
    }
  }
  return { unit, imported: units.slice(1), importedTexts, missingImports };
}
