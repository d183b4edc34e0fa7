import type { Rule } from '../rule.js';
import { canonicalModule } from './catalogue.js';

/** Packages that only compute, and so keep nothing that they are given. */
export const COMPUTES = new RegExp(
  '^(ctx|user|node|Timeout|lodash|underscore|ramda|bson|moment|moment-timezone|dayjs|luxon|date-fns|uuid|' +
    'nanoid|ulid|seedrandom|bignumber\\.js|big\\.js|decimal\\.js|bn\\.js|bcrypt|bcryptjs|crypto-js|' +
    'js-sha256|js-sha3|tweetnacl|libsodium-wrappers(-sumo)?|elliptic|@noble/\\w+|ripple-[\\w-]+|xrpl|xahau|xrpl-accountlib|ethers|' +
    'jsonwebtoken|zod|joi|ajv|chalk|ms|bs58|msgpackr|cbor|js-yaml|yaml|json-stable-stringify|' +
    'fast-json-stable-stringify)($|[.(/])',
);

export const LOGGER =
  /^(console\.|(winston|pino|bunyan|log4js|loglevel|debug|consola|signale|npmlog)\b)/;
const MODELLED = /^(fs|sqlite3?|better-sqlite3|(hot|ever)pocket-nodejs-contract)($|[./])/;

/** Whether the engine or a rule knows what a package does, so that its source need not be read. */
export function isCatalogued(specifier: string, rules: readonly Rule[]): boolean {
  const module = canonicalModule(specifier);
  if ([COMPUTES, LOGGER, MODELLED].some((pattern) => pattern.test(module))) return true;
  const isInModule = (name = ''): boolean =>
    name.startsWith(module) && /^($|[.(*])/.test(name.slice(module.length));
  return rules.some(
    ({ sources = [], sinks = [] }) =>
      sources.some(({ call, construct, read }) => isInModule(call ?? construct ?? read)) ||
      sinks.some(({ call }) => isInModule(call)),
  );
}
