import { posix } from 'node:path';
import { plainPath } from '../../../core/index.js';
import type { Copy, Step } from './build.js';

const BUNDLER = /^(ncc|esbuild|rollup|webpack|tsup|parcel|bun|tsc)(?:-cli)?(?:@.*)?$/;
const COPIER = /^(cp|ncp|rsync|x?copy|cpy|cpx|copyfiles)$/;
const RUNNER = /^(node|tsx|ts-node)$/;
const TAKES_A_VALUE =
  /^--?(o|out|out-?(dir|file)|output-path|file|d|dir|dist-dir|i|input|entry|c|config|p|project|e|external|target|f|format|mode|license|n|name|u|up|rootdir|tsconfig)$/i;

/** What one command of a script does. `config` is a file that says more. */
export type Command = Step & { config?: string };

function parseWords(words: readonly string[]): {
  operands: string[];
  valuesOf(flag: RegExp): string[];
} {
  const operands: string[] = [];
  const flags: [string, string][] = [];
  const rest = [...words];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, flag, joined] = /^(-[^=]+)(?:=(.*))?$/.exec(word) ?? [];
    if (flag === undefined) operands.push(word);
    else {
      const takesNext = TAKES_A_VALUE.test(flag) && !rest[0]?.startsWith('-');
      flags.push([flag.replace(/^-+/, ''), joined ?? (takesNext ? rest.shift() : '') ?? '']);
    }
  }
  return {
    operands,
    valuesOf: (flag) => flags.flatMap(([name, value]) => (flag.test(name) ? [value] : [])),
  };
}

function readBundler(tool: string, words: string[]): Command {
  const { operands, valuesOf } = parseWords(words);
  const [out] = valuesOf(/^(o|out|out-?(dir|file)|output-path|file|d|dir|dist-dir)$/i);
  const named = operands.filter((word) => !/^(build|bundle)$/.test(word));
  const isTypeScript = tool === 'tsc';
  const [config] = valuesOf(isTypeScript ? /^(p|project)$/ : /^(c|config)$/);
  const aliases = words.flatMap((word) => {
    const [, name, to] = /^--alias:([^=]+)=(.+)$/.exec(word) ?? [];
    return name && to ? [{ name, to }] : [];
  });
  return {
    tool,
    entries: [...named.map((word) => word.replace(/^\w+=/, '')), ...valuesOf(/^(i|input|entry)$/)],
    outDir: out && /\.[cm]?js$/.test(out) ? posix.dirname(out) : out,
    config: isTypeScript ? undefined : config || `${tool}.config`,
    tsconfig: isTypeScript ? config : valuesOf(/^tsconfig$/)[0],
    aliases,
    copies: [],
  };
}

function readCopier(tool: string, words: string[]): Copy[] {
  const isWindows = tool.endsWith('copy');
  const given = words.filter((word) => !(isWindows && /^\/\w$/.test(word)));
  // Of these, only copyfiles has flags that take a value.
  const { operands, valuesOf } = parseWords(
    tool === 'copyfiles' ? given : given.filter((word) => word[0] !== '-'),
  );
  const to = operands.pop() ?? '';
  const isFlat = words.some((word) => /^(-f|--flat)$/.test(word));
  const dropped =
    tool === 'copyfiles' && !isFlat ? Number(valuesOf(/^(u|up)$/)[0] ?? 0) : undefined;
  const mergesFolders = isWindows || tool === 'ncp';
  return operands.map((from) => ({
    from,
    to,
    dropped,
    isMerged: mergesFolders || from.endsWith('/.') || (tool === 'rsync' && from.endsWith('/')),
  }));
}

function readCommand(words: string[]): Command | undefined {
  const programs = words.map((word) => posix.basename(word));
  const at = programs.findIndex((name) => [BUNDLER, COPIER].some((kind) => kind.test(name)));
  const [program = '', rest] = [programs[at], words.slice(at + 1)];
  const bundler = BUNDLER.exec(program)?.[1];
  if (bundler === 'bun' && rest[0] !== 'build') return undefined;
  if (bundler) return words.includes('--noEmit') ? undefined : readBundler(bundler, rest);
  if (at >= 0) return { tool: 'copy', entries: [], aliases: [], copies: readCopier(program, rest) };
  const config = RUNNER.test(programs[0] ?? '')
    ? words.find((word) => /build|bundle/i.test(word))
    : undefined;
  return config === undefined
    ? undefined
    : { tool: 'script', config, entries: [], aliases: [], copies: [] };
}

/** The commands of a package.json script that build or copy, each with the folder that it runs in. */
export function readScript(script: string): { command: Command; cwd: string }[] {
  let cwd = '.';
  return script.split(/[&|;\n]/).flatMap((line) => {
    const words = (line.match(/(?:"[^"]*"|'[^']*'|[^\s()])+/g) ?? []).map((word) =>
      word.replace(/["']/g, '').replaceAll('\\', '/'),
    );
    if (words[0] === 'cd') cwd = plainPath(posix.join(cwd, words[1] ?? '.'));
    const command = readCommand(words);
    return command ? [{ command, cwd }] : [];
  });
}
