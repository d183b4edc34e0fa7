import type { Node } from '@babel/types';
import type { Access, Mend, MendContext, Site, TextEdit } from '../mend.js';
import { ancestorsOf, contains, isCall, isCallOf } from '../queries/nodes.js';
import { changesData } from '../queries/read-requests.js';
import { initialValueOf } from '../queries/uses.js';
import { isFunction } from '../syntax/children.js';
import { appendArguments, replace, standsAlone } from './edits.js';
import {
  isNamedLikeId,
  isNamedLikeSecret,
  isUsedAsName,
  purposeOf,
  REFUSALS,
  wordsOf,
} from './purpose.js';
import { sourceCallAt, type SourceCall } from './source-call.js';
import { trailOf, type Trail } from './trail.js';

const IN_MILLISECONDS = /^(Date|lodash|underscore|moment)\.now$/;
const TAKES_TIME =
  /^(Date|(moment|moment-timezone|dayjs)(\.utc)?|Intl\.DateTimeFormat\(\)\.format)$/;
const STOPWATCH = /^(performance\.now|process\.hrtime(\.bigint)?)$/;
const OF_TIME =
  /\b(at|time|timestamp|ts|date|day|now|expir\w+|until|deadline|since|created|issued|iat|exp|ttl|age|start\w*|ends?)\b/;
const OPEN_LOOP = /^(While|DoWhile|For)Statement$/;

const WAITS = {
  advice:
    'No edit is offered: ctx.timestamp stands still during a round, so this loop would never end. ' +
    'Bound the work by a count, and go on with it in the next ledger.',
};

/** Whether the value is only put away, and a read request, which keeps nothing, cannot show it. */
function isOnlyStored(context: MendContext, node: Node): boolean {
  for (const { parent } of ancestorsOf(context, node)) {
    if (changesData(context, parent)) return true;
    if (isFunction(parent) || /(Statement|Declarator|ConditionalExpression)$/.test(parent.type))
      break;
  }
  return false;
}

/** `ctx.timestamp` is 0 in a read request, where the node's own clock does no harm. */
export function timeAt(context: MendContext, node: Node, { code }: Access): string {
  const isRead = context.isReached(node, 'readonly') && !isOnlyStored(context, node);
  return isRead ? `${code}.readonly ? Date.now() : ${code}.timestamp` : `${code}.timestamp`;
}

function endsLoop(context: MendContext, { steps }: Trail): boolean {
  return steps.some(({ parent, child }) => {
    if (!('test' in parent) || parent.test !== child) return false;
    if (OPEN_LOOP.test(parent.type)) return true;
    const loop = [...ancestorsOf(context, parent)].find((up) =>
      OPEN_LOOP.test(up.parent.type),
    )?.parent;
    const isCounted = loop?.type === 'ForStatement' && !!loop.test;
    return !!loop && !isCounted && /\b(break|return|throw)\b/.test(context.textOf(parent));
  });
}

function rewrite(
  context: MendContext,
  name: string,
  call: SourceCall,
  time: string,
): TextEdit | undefined {
  const { node, args, isHandedOn } = call;
  const operand = time.includes('?') ? `(${time})` : time;
  const makesDate = node.type === 'NewExpression' || (isCall(node) && node.callee.type === 'Super');
  if (name === 'Date' && !makesDate)
    return isHandedOn ? undefined : replace(node, `new Date(${time}).toUTCString()`);
  if (IN_MILLISECONDS.test(name) || name === 'performance.now') {
    return replace(
      node,
      isHandedOn ? `() => ${operand}` : standsAlone(context, node) ? time : operand,
    );
  }
  if (isHandedOn || args.length > 0) return undefined;
  if (TAKES_TIME.test(name)) return appendArguments(context, node, [time]);
  if (name === 'process.hrtime.bigint') return replace(node, `(BigInt(${time}) * 1000000n)`);
  if (name === 'process.hrtime')
    return replace(node, `[Math.floor(${operand} / 1000), (${operand} % 1000) * 1e6]`);
  return undefined;
}

/** Whether the time is set against another that was taken in this round. */
function measuresDuration(context: MendContext, { steps }: Trail): boolean {
  return steps.some(({ parent, child }) => {
    if (parent.type !== 'BinaryExpression' || !/^[-<>]/.test(parent.operator)) return false;
    const other = parent.left === child ? parent.right : parent.left;
    const initial = initialValueOf(context, other) ?? other;
    const isClock = (part: Node): boolean =>
      /^(ctx\.timestamp|Date\.now\(\))$/.test(context.namesOf(part).join());
    return !context.kindsOf(other).includes('data') && contains(initial, isClock);
  });
}

function caveatFor(
  context: MendContext,
  name: string,
  trail: Trail,
  isEntropy: boolean,
): string | undefined {
  if (STOPWATCH.test(name) || measuresDuration(context, trail))
    return 'The time of the ledger stands still during a round, so it measures no duration.';
  if (isEntropy)
    return 'Anyone can foresee the time of the ledger, so nothing of value may depend on this draw.';
  if (!isUsedAsName(context, trail) && !isNamedLikeId(trail.names)) return undefined;
  return 'All inputs of a ledger get the same time, so two of them would get the same name. Add a counter if that can happen.';
}

export function useLedgerTime(site: Site, context: MendContext): Mend {
  const call = sourceCallAt(context, site);
  if (!call) return undefined;
  const trail = trailOf(context, call.node);
  if (endsLoop(context, trail)) return WAITS;

  const isEntropy = trail.steps.some(
    ({ parent }) =>
      (parent.type === 'BinaryExpression' && parent.operator === '%') ||
      isCallOf(context, parent, /^crypto\..*update$/),
  );
  const purpose = isEntropy ? purposeOf(context, call.node, trail) : undefined;
  if (purpose === 'secret' || purpose === 'wager') return REFUSALS[purpose];
  // A time that is stored with a token is no part of the secret.
  const firstName = trail.names.filter((name) => /\w/.test(name)).slice(0, 1);
  if (isNamedLikeSecret(firstName) && !OF_TIME.test(wordsOf(firstName))) return REFUSALS.secret;

  const access = context.contextAt(site.node ?? call.node, { mayRepeat: true });
  const edit = access && rewrite(context, site.name, call, timeAt(context, call.node, access));
  if (!access || !edit) return undefined;
  const caveat = caveatFor(context, site.name, trail, isEntropy) ?? access.caveat;
  return { title: 'Use the time of the ledger', edits: [edit, ...access.edits], caveat };
}
