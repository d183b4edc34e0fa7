import type { Mend, MendContext, Site, TextEdit } from '../mend.js';
import {
  appendArguments,
  argumentsOf,
  between,
  insertAfter,
  isParenthesized,
  replace,
  startOf,
} from './edits.js';
import { addHelper } from './helpers.js';
import { isUsedAsName, purposeOf, REFUSALS } from './purpose.js';
import { sourceCallAt, type SourceCall } from './source-call.js';
import { trailOf } from './trail.js';

/** A function of assets/helpers.js that can stand for a source. */
interface Substitute {
  helper: string;
  /** How many of the source's arguments it can take. */
  counts: readonly number[];
  /** Arguments that go before those. */
  first?: readonly string[];
  after?: string;
}

const UUID = /^(crypto\.)?randomUUID$|^uuid(\.?v[1467])?$|^uuidv[47]\./;
const SHORT_ID =
  /^(nanoid(\/non-secure)?(\.nanoid)?|cuid|uniqid|shortid(\.generate)?|short-uuid\.generate|.*\.createId)$/;
const MAKES_SECRET = /key|wallet|seed(?!random)|mnemonic|salt|bcrypt|argon2|encrypt|prime/i;
const CAVEAT =
  'Anyone can work this value out from the ledger. Take the edit only if no secret and no money depends on it.';

/** The alphabet and size that a generator of nanoid was made with, if they are spelled out. */
function customAlphabet(context: MendContext, { node }: SourceCall): Substitute | undefined {
  const [made, other] = 'callee' in node ? context.creatorsOf(node.callee) : [];
  const given = other ? undefined : argumentsOf(context, made);
  if (given?.length !== 2 || !given.every(({ type }) => type.endsWith('Literal'))) return undefined;
  return { helper: 'ledgerText', counts: [0], first: given.map(context.textOf) };
}

function substituteFor(
  context: MendContext,
  name: string,
  call: SourceCall,
): Substitute | undefined {
  if (name === 'Math.random') return { helper: 'ledgerRandom', counts: [0] };
  if (/^(crypto\.)?randomBytes$/.test(name)) return { helper: 'ledgerBytes', counts: [1] };
  if (/^(crypto\.)?randomInt$/.test(name)) {
    return { helper: 'ledgerInt', counts: [1, 2], first: call.args.length === 1 ? ['0'] : [] };
  }
  if (/^(lodash|underscore)\.s(huffle|ample)$/.test(name)) {
    return { helper: 'ledgerShuffle', counts: [1], after: name.endsWith('sample') ? '[0]' : '' };
  }
  if (UUID.test(name)) return { helper: 'ledgerUuid', counts: [0] };
  if (SHORT_ID.test(name))
    return { helper: 'ledgerId', counts: name.startsWith('nanoid') ? [0, 1] : [0] };
  return name.endsWith('customAlphabet()') ? customAlphabet(context, call) : undefined;
}

function rewrite(
  context: MendContext,
  name: string,
  call: SourceCall,
  ctx: string,
): TextEdit[] | undefined {
  const { node, args, isHandedOn } = call;
  if (/^seedrandom(\.alea)?$/.test(name) && args.length === 0 && !isHandedOn) {
    return [
      appendArguments(context, node, [`ledgerUuid(${ctx})`]),
      ...addHelper(context, node, 'ledgerUuid'),
    ];
  }
  const { helper, counts, first = [], after } = substituteFor(context, name, call) ?? {};
  const isAwkward = args.some(
    (each) => isParenthesized(each) || context.kindsOf(each).includes('function'),
  );
  if (!helper || !counts?.includes(args.length) || isAwkward) return undefined;
  const opening = `${helper}(${[ctx, ...first].join(', ')}`;
  const [firstArgument] = args;
  const edit = firstArgument
    ? between(node, startOf(node), startOf(firstArgument), `${opening}, `)
    : replace(node, `${isHandedOn ? '() => ' : ''}${opening})`);
  return [edit, ...(after ? [insertAfter(node, after)] : []), ...addHelper(context, node, helper)];
}

export function useLedgerRandom(site: Site, context: MendContext): Mend {
  if (!site.node || MAKES_SECRET.test(site.name)) return undefined;
  const trail = trailOf(context, site.node);
  const purpose = purposeOf(context, site.node, trail);
  if (purpose === 'secret' || purpose === 'wager') return REFUSALS[purpose];
  const call = sourceCallAt(context, site);
  const access = call && context.contextAt(site.node);
  const edits = access && rewrite(context, site.name, call, access.code);
  if (!edits) return undefined;
  const isId =
    purpose === 'id' ||
    ((UUID.test(site.name) || SHORT_ID.test(site.name)) && isUsedAsName(context, trail));
  return {
    title: isId ? 'Make the id from the ledger' : 'Draw from a generator that the ledger seeds',
    edits: [...edits, ...access.edits],
    caveat: isId ? access.caveat : CAVEAT,
  };
}
