// Keeps code that is on trial from ending the process or writing to the state. It guards against
// mistakes: code that the keys have approved can do anything once it runs.
import fs from 'node:fs';
import path from 'node:path';
import type { Failure } from './program.js';

type Method = (...args: unknown[]) => unknown;

/** Each with the arguments that name what it changes. */
const WRITERS: [names: string, targets: number[]][] = [
  ['writeFile appendFile truncate mkdir mkdtemp rm rmdir unlink chmod createWriteStream', [0]],
  ['copyFile cp link symlink', [1]],
  ['rename', [0, 1]],
];
export const THROWS: Failure = { code: 'throws', error: 'It throws as it starts.' };
const EXITS = { code: 'exits', error: 'It ends the process as it starts.' };
const WRITES = {
  code: 'writes-files',
  error: 'It writes a file of the state as it starts. A migration may change state, store and db.',
};
const STARTS_WORK = {
  code: 'not-a-release',
  error: 'It starts a timer or a contract as it loads. Its entry must call handOver first.',
};

function isAgreedFile(target: unknown): boolean {
  if (typeof target === 'number') return false;
  const file = target instanceof URL ? decodeURIComponent(target.pathname) : String(target);
  const [first, ...rest] = path.relative('.', file).split(path.sep);
  return first !== '..' || ['', 'patch.cfg'].includes(rest.join());
}

function opensToWrite([target, flags]: unknown[]): boolean {
  const writes = typeof flags === 'number' ? flags !== 0 : /^[wa]|^rs?\+|^x/.test(String(flags));
  return writes && isAgreedFile(target);
}

export class Guard {
  /** The first thing that was stopped. It counts even if the code caught the error. */
  breach: Failure | undefined;
  private readonly undo: (() => void)[] = [];

  constructor() {
    for (const name of ['exit', 'reallyExit', 'abort', 'kill']) this.forbid(process, name, EXITS);
    for (const [names, targets] of WRITERS) {
      const isBreach = (args: unknown[]): boolean => targets.some((at) => isAgreedFile(args[at]));
      for (const name of names.split(' ')) this.forbidInFs(name, isBreach);
    }
    this.forbidInFs('open', opensToWrite);
    const onError = (cause: unknown): void => {
      this.breach ??= { ...THROWS, cause };
    };
    process.on('uncaughtException', onError);
    // What failed may throw again later, and must not end the round then.
    this.undo.push(() => this.breach ?? process.off('uncaughtException', onError));
  }

  /** What loading left to do later would race every ledger that followed. */
  whileLoading<Value>(load: () => Value): Value {
    const kept = this.undo.length;
    let isLoading = true;
    for (const name of ['setTimeout', 'setInterval', 'setImmediate']) {
      this.forbid(globalThis, name, STARTS_WORK, () => isLoading);
    }
    this.forbid(fs, 'readFile', STARTS_WORK, ([file]) => isLoading && file === 0);
    try {
      return load();
    } finally {
      isLoading = false;
      this.lift(kept);
    }
  }

  lift(kept = 0): void {
    for (const restore of this.undo.splice(kept).reverse()) restore();
  }

  private forbidInFs(name: string, isBreach: (args: unknown[]) => boolean): void {
    this.forbid(fs, name, WRITES, isBreach);
    this.forbid(fs, `${name}Sync`, WRITES, isBreach);
    this.forbid(fs.promises, name, WRITES, isBreach);
  }

  private forbid(
    owner: object,
    name: string,
    breach: Failure,
    isBreach: (args: unknown[]) => boolean = () => true,
  ): void {
    const methods = owner as Record<string, Method | undefined>;
    const original = methods[name];
    if (!original) return;
    methods[name] = (...args) => {
      if (!isBreach(args)) return original.apply(owner, args);
      const cause = new Error(`${name} is not allowed while new code starts.`);
      this.breach ??= { ...breach, cause };
      throw cause;
    };
    this.undo.push(() => (methods[name] = original));
  }
}
