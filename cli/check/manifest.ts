import path from 'node:path';
import { isCode } from '../../plugins/determinism/project/resolver.js';
import { isFile, readText } from './disk.js';

const USUAL_OUTPUT = ['dist', 'build', 'out', 'coverage'];
const BUNDLER = /\b(?:ncc|esbuild|rollup|webpack|tsup|parcel|bun)\b/;
const OUTPUT_FLAG = /\s(?:-o|--out|--out-?dir|--output-path)[\s=]+["']?([^\s"']+)/gi;
const OUT_DIR = /"outDir"\s*:\s*"([^"]+)"/g;

/** What a folder's package.json and tsconfig.json say about its contract. Paths are absolute. */
export interface Manifest {
  exists: boolean;
  usesContractLibrary: boolean;
  /** The files that scripts hand to a bundler. */
  bundled: string[];
  main: string[];
  outputFolders: string[];
}

const textIfAny = (file: string): string => (isFile(file) ? readText(file) : '');

function fieldsOf(text: string): { main?: unknown; scripts?: unknown } {
  try {
    return Object(JSON.parse(text));
  } catch {
    // check_deployment reports the broken file, and the entry can be found without it.
    return {};
  }
}

const capturesOf = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map(([, captured = '']) => captured);

function codeFilesIn(command: string): string[] {
  const words = command.replace(OUTPUT_FLAG, '').match(/"[^"]*"|'[^']*'|[^\s=]+/g) ?? [];
  return words.map((word) => word.replace(/^["']|["']$/g, '')).filter(isCode);
}

export function readManifest(folder: string): Manifest {
  const text = textIfAny(path.join(folder, 'package.json'));
  const { main, scripts } = fieldsOf(text);
  const builds = Object.values(Object(scripts))
    .flatMap((script) => String(script).split(/[&|;]/))
    .filter((command) => BUNDLER.test(command));
  const outputs = [
    ...USUAL_OUTPUT,
    ...builds.flatMap((command) => capturesOf(command, OUTPUT_FLAG)),
    ...capturesOf(textIfAny(path.join(folder, 'tsconfig.json')), OUT_DIR),
  ];
  const resolve = (file: string): string => path.resolve(folder, file.replaceAll('\\', '/'));
  return {
    exists: text !== '',
    usesContractLibrary: text.includes('"hotpocket-nodejs-contract"'),
    bundled: [...new Set(builds.flatMap(codeFilesIn).map(resolve))],
    main: typeof main === 'string' ? [resolve(main)] : [],
    outputFolders: outputs.map(resolve),
  };
}
