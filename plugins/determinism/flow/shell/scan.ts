import { placeOfPath } from '../models/paths.js';

/** What a shell script does to the state, as far as its text shows. */
export interface ScriptEffects {
  writesState: boolean;
  /** The first thing that differs between nodes and goes into such a write. */
  volatile: string | undefined;
}

const VOLATILE_PROGRAM =
  /(?:^|[|(`]|\b(?:if|while|until|then|do|exec)\s)\s*(?:\/[\w/]+\/)?(date|hostname|uuidgen|mktemp|shuf|uptime|whoami|free|df|ps|nproc|pwd|stat|curl|wget|ls\s+-\w*[lt]|openssl\s+rand)(?![\w.=-])(?!\s+(?:-u\s+)?(?:-d|--date)[\s=]*["']?@)/;
const VOLATILE_WORD =
  /\$\{?(?:S?RANDOM|SECONDS|EPOCH(?:SECONDS|REALTIME)|HOSTNAME|BASHPID|PPID|PWD)\b|\$\$|\/dev\/u?random|\/proc\/\S+/;
const REDIRECTION = />>?\|?\s*([^\s&;|)]+)/g;
const WRITER =
  /(?:^|\||\b(?:then|do|else)\s)\s*(?:\/[\w/]+\/)?(mkdir|touch|cp|mv|rm|rmdir|tee|chmod|truncate|tar|zip|gzip|sqlite3|sed\s+-i)\s+([^|>]*)/;
const ASSIGNMENT = /^(?:export\s+|local\s+)?(\w+)=(.*)/;
const NESTED_SHELL = /^(?:\/[\w/]+\/)?(?:ba)?sh\s+-c\s+["']?/;

const unquoted = (text: string): string => text.replace(/["']/g, '');

/** The files that one command writes, makes or removes. */
function targetsOf(command: string): string[] {
  const flat = command.replace(/\$\([^)]*\)|`[^`]*`/g, '_');
  const [, program = '', rest = ''] = WRITER.exec(flat) ?? [];
  const operands = rest.split(/\s+/).filter((word) => word && !word.startsWith('-'));
  const isArchive = /^(tar|zip|sqlite3)$/.test(program);
  const written =
    program === 'cp'
      ? operands.slice(-1)
      : isArchive
        ? operands.filter((word) => /[./]/.test(word)).slice(0, 1)
        : operands;
  return [...written, ...[...flat.matchAll(REDIRECTION)].map(([, file = '']) => file)].map(
    unquoted,
  );
}

export function scanScript(script: string): ScriptEffects {
  const effects: ScriptEffects = { writesState: false, volatile: undefined };
  const variables = new Map<string, string>();
  let isInState = true;
  let condition: string | undefined;

  for (const line of script.replace(NESTED_SHELL, '').split(/\n|;|&&|\|\|/)) {
    if (/^\s*#/.test(line)) continue;
    const command = line
      .trim()
      .replace(/\$\{?(\w+)\}?/g, (use, name) => variables.get(name) ?? use);
    // Nothing is expanded between single quotes.
    const live = command.replace(/"[^"]*"|'[^']*'/g, (text) =>
      text.startsWith('"') ? text : "''",
    );
    const volatile = VOLATILE_PROGRAM.exec(live)?.[1] ?? VOLATILE_WORD.exec(live)?.[0];
    const [, name, value = ''] = ASSIGNMENT.exec(command) ?? [];
    if (name) variables.set(name, unquoted(value).slice(0, 200));
    if (/^cd\s/.test(command))
      isInState = placeOfPath(unquoted(command.slice(3).trim())) === 'state';
    if (/^(if|while|until|case|\[|test)\s/.test(command)) condition ??= volatile;
    if (/^(fi|done|esac)\b/.test(command)) condition = undefined;

    if (isInState && targetsOf(command).some((file) => placeOfPath(file) === 'state')) {
      effects.writesState = true;
      effects.volatile ??= volatile ?? condition;
    }
  }
  return effects;
}
