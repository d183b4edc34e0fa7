import type { Identifier, Node } from '@babel/types';
import { CLEAN, union } from '../domain/taint.js';
import type { Thing } from '../domain/thing.js';
import { NOTHING, NUMBER, UNDEFINED, type Value } from '../domain/value.js';
import type { Frame } from '../language/frame.js';
import { getProperty } from '../language/properties.js';
import type { Machine } from '../machine.js';
import { taintOfRead } from '../sources.js';
import { placeOf } from '../../project/project.js';
import { contractMember } from './hotpocket.js';
import { locationOf } from './paths.js';

const LOCATION =
  /^(__dirname|__filename|import\.meta\.(url|dirname|filename)|require\.main\.(filename|path))$/;
// Names that grow in a loop, as in `node = node.next`, must come to an end.
const MAX_NAME_LENGTH = 120;

/** Other ways to reach the same thing. */
const ALIASES: readonly [RegExp, string][] = [
  [/^globalThis\./, ''],
  [/^(global|window|self)$/, 'globalThis'],
  [/^([^.]+|fs\.promises)\.default$/, '$1'],
  [/^(perf_hooks\.(?=performance$)|buffer\.(?=Buffer$)|url\.(?=URL$)|timers\.(?=set|clear))/, ''],
  // Pasted source may leave out the import, or take the library from a file that was not given.
  [/^(.*\.)?(HotPocket)?Contract\(\)\.init$/, 'hotpocket-nodejs-contract.Contract().init'],
  [/^crypto\.webcrypto$/, 'crypto'],
  [/^path\.posix$/, 'path'],
  [
    /^everpocket-nodejs-contract\..*(?:HotPocketContext\(\)|hpContext)\.(publicKey|privateKey)$/,
    'ctx.$1',
  ],
  [/^everpocket-nodejs-contract\..*\.activeOn$/, 'node.activeOn'],
];

function canonical(name: string): string {
  return ALIASES.reduce((text, [pattern, replacement]) => text.replace(pattern, replacement), name);
}

function byName(m: Machine, name: string, node: Node): Value {
  if (LOCATION.test(name)) return locationOf(m, node, name);
  const { value } = m.external(name);
  return contractMember(m, name, node) ?? value.tainted(taintOfRead(m, name, node));
}

export function getExternalMember(m: Machine, thing: Thing, key: string, node: Node): Value {
  // A buffer and the memory under it are one.
  if (key === 'buffer' && thing.site) return thing.value;
  const owner = thing.name ?? '';
  let name = thing.memberNames?.get(key);
  if (name === undefined) {
    name = owner.length > MAX_NAME_LENGTH ? owner : `${owner}.${key}`;
    if (!thing.site || key === 'init' || owner.startsWith('everpocket')) name = canonical(name);
    if (!thing.site) (thing.memberNames ??= new Map()).set(key, name);
  }
  return byName(m, name, node);
}

export function getGlobal(m: Machine, node: Identifier, frame: Frame): Value {
  switch (node.name) {
    case 'undefined':
      return UNDEFINED;
    case 'NaN':
    case 'Infinity':
      return NUMBER;
    case 'arguments':
      return m.tuple(node, frame.args);
    case 'module':
      return m.modules.moduleOf(node).value;
    case 'exports':
      return m.modules.exportsOf(m.modules.moduleOf(node));
    default:
      return getProperty(m, m.external('globalThis').value, node.name, node);
  }
}

/** The taint of the members of an outside object that is read whole, or by an unknown key. */
export function getUnnamedMember(
  m: Machine,
  { name, site }: Thing,
  node: Node,
  omitted: readonly string[] = [],
): Value {
  // An error's stack is not enumerable.
  if (name === undefined || name === 'Error()') return NOTHING;
  let taint = CLEAN;
  for (const entry of m.catalogue.sourcesUnder(name)) {
    const member = entry.source.read ?? (site ? undefined : entry.source.call);
    if (member === undefined || omitted.includes(member.slice(name.length + 1))) continue;
    taint = union(taint, m.origins.at(placeOf(node), node, member.replace('*', ''), entry));
  }
  return NOTHING.tainted(taint);
}
