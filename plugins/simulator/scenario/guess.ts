import { clip, decodeText } from '../../../core/index.js';
import { isContractCode } from '../project/paths.js';
import type { Project } from '../project/project.js';
import { readVocabulary, type Vocabulary } from './commands.js';
import type { Round, Scenario } from './schema.js';
import { isRecord } from './values.js';

const MAX_COMMANDS = 24;
const MAX_FILE_BYTES = 500_000;
const MAX_PATH_LENGTH = 3;
const AMOUNTS = { alice: 25, bob: 250 };
const READS_BSON = /\bbson\.deserialize\(|\bclientProtocols\.bson\b/i;
const READS_JSON = /\bJSON\.parse\(\s*(?:await\b|buf)/;
const NUMERIC = /amount|price|count|value|quantity|qty|size|version|(?:id|no)$/i;

type Message = Record<string, unknown>;

/** The command, with some value at each path that the contract reads. */
function sample(
  command: Message,
  user: string,
  amount: number,
  paths: Vocabulary['paths'],
): Message {
  const message: Message = {
    ...command,
    name: user,
    amount,
    text: 'hello world',
    items: ['b', 'ä', 'Z', 'a'],
  };
  for (const path of paths) {
    const isUsable = path.length <= MAX_PATH_LENGTH && path.at(-1) !== 'length';
    const isTaken = (path[0] ?? '') in command || path.some((name) => name in Object.prototype);
    if (!isUsable || isTaken) continue;
    let owner = message;
    for (const name of path.slice(0, -1)) {
      const child = owner[name];
      owner = isRecord(child) ? child : (owner[name] = {});
    }
    const last = path.at(-1) ?? '';
    owner[last] ??= NUMERIC.test(last) ? amount : user;
  }
  return message;
}

/** Each command with each of the others, since a contract may route by `service`, then `action`. */
function combine(commands: Vocabulary['commands']): Message[] {
  let combined: Message[] = [{}];
  for (const [field, values] of [...commands].sort(([, a], [, b]) => b.size - a.size)) {
    combined = [...values]
      .flatMap((value) => combined.map((others) => ({ ...others, [field]: value })))
      .slice(0, MAX_COMMANDS);
  }
  return commands.size > 0 ? combined : [];
}

/** For a project with no scenario: generic inputs, then each command that its source names. */
export function guessScenario({ files, entry }: Project): Scenario {
  const sources = [...files]
    .filter(([name]) => name === entry || isContractCode(name))
    .filter(([, { content }]) => content.length <= MAX_FILE_BYTES)
    .map(([name, { content }]) => decodeText(content, name, { lossy: true }));
  const { commands, paths } = readVocabulary(sources);
  const mentions = (pattern: RegExp): boolean => sources.some((source) => pattern.test(source));
  const send = (...kinds: Message[]): NonNullable<Round['inputs']> =>
    Object.entries(AMOUNTS).flatMap(([user, amount]) =>
      kinds.map((kind) => ({ user, data: sample(kind, user, amount, paths) })),
    );

  const generic = { inputs: send({ type: 'add' }, { type: 'get' }) };
  return {
    ...(mentions(READS_BSON) && !mentions(READS_JSON) && { protocol: 'bson' }),
    users: Object.keys(AMOUNTS),
    rounds: [
      generic,
      // A ledger for each, as a command that throws drops the inputs after it.
      ...combine(commands).map((command) => ({
        name: clip(Object.values(command).join(' '), 80),
        inputs: send(command),
      })),
      generic,
      { idle: 2 },
      { readonly: true, inputs: send({ type: 'get' }).slice(0, 1) },
    ],
  };
}
