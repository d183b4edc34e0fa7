import type { SourceFile } from '../../protocol.js';
import { PageError } from '../../../web/failure.js';
import type { Files } from '../results/result.js';

const MAX_SOLIDITY_BYTES = 1_000_000;
const MAX_PROJECT_BYTES = 2 * 1024 * 1024;
const PROJECT_FILE = /\.([cm]?[jt]s|json|sql)$/i;
// A folder brings much that is no part of the contract, and hidden files may hold keys.
const LEFT_OUT = /(^|\/)(node_modules\/|dist\/|\.|package-lock\.json$)/;

const refuse = (message: string, hint: string): PageError =>
  new PageError({ code: 'BAD_FILE', message, hint });

/** Reads UTF-8, or the UTF-16 that Windows tools save, and drops the byte-order mark. */
async function readText(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const mark = bytes.subarray(0, 2).join();
  const encoding = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[mark] ?? 'utf-8';
  let text: string;
  try {
    text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const problem = `${file.name} is not ${encoding.toUpperCase()} text. It may be Windows-1252.`;
    throw refuse(problem, 'Save it with the encoding UTF-8.');
  }
  if (text.includes('\0')) throw refuse(`${file.name} is not a text file.`, 'Choose source code.');
  return text;
}

export async function readSolidity(file: File): Promise<SourceFile> {
  const fileName = file.name;
  if (!/\.sol$/i.test(fileName))
    throw refuse(`${fileName} is not a .sol file.`, 'Choose Solidity source.');
  if (file.size > MAX_SOLIDITY_BYTES)
    throw refuse(`${fileName} is too large.`, 'The limit is 1 MB.');
  const source = await readText(file);
  if (!source.trim()) throw refuse(`${fileName} is empty.`, 'Save it, and choose it again.');
  return { fileName, source };
}

/** The path within the chosen folder, or the name of a file chosen alone. */
const pathOf = ({ webkitRelativePath, name }: File): string =>
  webkitRelativePath ? webkitRelativePath.replace(/^[^/]*\//, '') : name;

export async function readProject(chosen: readonly File[]): Promise<Files> {
  const files = chosen.filter(
    (file) => PROJECT_FILE.test(file.name) && !LEFT_OUT.test(pathOf(file)),
  );
  if (files.length === 0) {
    throw refuse('There is no contract source in that.', 'Choose .js, .ts, .json or .sql files.');
  }
  if (files.reduce((sum, { size }) => sum + size, 0) > MAX_PROJECT_BYTES) {
    throw refuse(
      'Those files are too large.',
      'The limit is 2 MB in all. Choose the source, not a bundle.',
    );
  }
  const read = async (file: File): Promise<[string, string]> => [
    pathOf(file),
    await readText(file),
  ];
  return Object.fromEntries(await Promise.all(files.map(read)));
}
