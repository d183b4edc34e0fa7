// Edits that would stop working, or stop the contract, on the current runtime.
import { posix } from 'node:path';
import { RUNTIME_FOLDER } from '../../hotpocket/index.js';
import type { ProjectFiles } from '../template.js';

const IMPORT = /\b(?:require\(\s*|from\s+)['"](\.[^'"]*)['"]/g;
const ENDINGS = ['', '.js', '.ts', '.json', '/index.js', '/index.ts'];

const REFUSED_CODE: [pattern: RegExp, problem: string][] = [
  [
    /\basync\s+run\s*\(|\brun\s*:\s*async\b/,
    'has an async `run`. Make a command synchronous, and turn a hook into `beforeInputs` or `witnesses`',
  ],
  [
    /(?<![.\w])prepare\s*(\(\s*\{|:)/,
    'has a `prepare` step, which can fork the cluster. Bring outside data in through `witnesses`',
  ],
  [/\bfields\s*:\s*\{[^}]*\bseq\b/, 'has a field "seq", which now numbers requests. Rename it'],
];

const withoutComments = (code: string): string => code.replace(/^\s*\/\/.*|\/\*[^]*?\*\//gm, '');

/** The project's files that a file imports, or would. */
export function importsOf(file: string, code: string, has: (file: string) => boolean): string[] {
  return [...withoutComments(code).matchAll(IMPORT)].flatMap(([, specifier = '']) => {
    const base = posix.join(posix.dirname(file), specifier);
    return ENDINGS.map((ending) => base + ending).find(has) ?? [];
  });
}

/** `kept` is the builder's own code. */
export function obstaclesIn(kept: ProjectFiles, needsWitnesses: boolean): string[] {
  return Object.entries(kept).flatMap(([file, text]) => {
    if (!file.startsWith('src/') || file.startsWith(`${RUNTIME_FOLDER}/`)) return [];
    const code = withoutComments(text);
    const problems = REFUSED_CODE.flatMap(([pattern, problem]) =>
      pattern.test(code) ? problem : [],
    );
    if (needsWitnesses && /^src\/index\.[jt]s$/.test(file) && !/\bserve\b/.test(code)) {
      problems.push(
        'must call `serve`, or the nodes never report. Move it aside, and copy your edits back afterwards',
      );
    }
    return problems.map((problem) => `${file} ${problem}.`);
  });
}
