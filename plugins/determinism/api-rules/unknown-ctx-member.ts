import type { Node } from '@babel/types';
import { ancestorsOf, canRun, contains, isAssignedTo } from '../queries/nodes.js';
import { isMember, keyOf, onProperties } from '../queries/nodes.js';
import type { Report, RuleContext } from '../rule-context.js';
import { defineRule } from '../rule.js';

const PROTOCOLS = 'hotpocket-nodejs-contract.clientProtocols';

/** As in hotpocket-nodejs-contract 0.7.4. */
const MEMBERS = new Map(
  Object.entries({
    ctx:
      'contractId publicKey privateKey readonly timestamp lclSeqNo lclHash users unl ' +
      'getConfig updateConfig updatePeers',
    'ctx.users': 'list find count read',
    'ctx.unl': 'list find count send onMessage nodes',
    user: 'publicKey inputs send',
    node: 'publicKey activeOn',
    [PROTOCOLS]: 'json bson',
  }).map(([owner, members]) => [owner, members.split(' ')]),
);

const INSTEAD = new Map([
  ['ctx.npl', 'Use ctx.unl.send and ctx.unl.onMessage.'],
  ['ctx.state', 'State is the files in the working directory: use fs with a relative path.'],
  ['ctx.lcl', 'Use ctx.lclSeqNo or ctx.lclHash.'],
  ['ctx.config', 'Use await ctx.getConfig().'],
  ['user.pubKey', 'Use user.publicKey.'],
  ['user.read', 'Use await ctx.users.read(input).'],
]);

const simplified = (name: string): string => name.replaceAll('_', '').toLowerCase();

/** Undefined if the value may also be something else, which could have the member. */
function ownerOf(context: RuleContext, object: Node): string | undefined {
  const [name = '', ...others] = context.namesOf(object);
  const isOnlyThat = others.length === 0 && context.kindsOf(object).every((k) => k === 'external');
  // In a fragment, `user` is a guess from the variable's name.
  const isGuess = context.isFragment && !name.startsWith('ctx');
  return MEMBERS.has(name) && isOnlyThat && !isGuess ? name : undefined;
}

/** As in `user.pubKey || user.publicKey`, where the member that exists is read too. */
function hasFallback(context: RuleContext, node: Node): boolean {
  let chain = node;
  for (const { parent } of ancestorsOf(context, node)) {
    if (parent.type !== 'LogicalExpression' || parent.operator === '&&') break;
    chain = parent;
  }
  const owner = isMember(node) ? ownerOf(context, node.object) : undefined;
  return contains(
    chain,
    (other) =>
      owner !== undefined &&
      isMember(other) &&
      ownerOf(context, other.object) === owner &&
      MEMBERS.get(owner)?.includes(keyOf(other) ?? '') === true,
  );
}

function reportOn(owner: string, key: string): Report {
  const members = MEMBERS.get(owner) ?? [];
  const label = owner === PROTOCOLS ? 'clientProtocols' : owner;
  const meant = members.find((member) => simplified(member) === simplified(key));
  const fix =
    INSTEAD.get(`${owner}.${key}`) ??
    (meant ? `Use ${label}.${meant}.` : `${label} has only: ${members.join(', ')}.`);
  // init falls back on json, which is what was meant.
  const severity = owner === PROTOCOLS && meant === 'json' ? 'low' : 'high';
  return { severity, why: `${label}.${key} does not exist, so it is always undefined.`, fix };
}

export const unknownCtxMember = defineRule({
  id: 'unknown-ctx-member',
  severity: 'high',
  why: 'The contract library has no such member, so it is always undefined.',
  fix: 'Use a member that the library has.',
  visitor(context) {
    const added = new Set<string>();
    const reads: { node: Node; owner: string; key: string }[] = [];
    return {
      ...onProperties(context, (node, key, object) => {
        const owner = ownerOf(context, object);
        if (!owner || MEMBERS.get(owner)?.includes(key) || key in Object.prototype) return;
        if (isAssignedTo(context, node)) added.add(`${owner}.${key}`);
        else if (canRun(context, node)) reads.push({ node, owner, key });
      }),
      end() {
        for (const { node, owner, key } of reads) {
          if (added.has(`${owner}.${key}`)) continue;
          const report = reportOn(owner, key);
          context.report({
            node,
            cause: `${owner}.${key}`,
            ...report,
            ...(hasFallback(context, node) && { severity: 'low' }),
          });
        }
      },
    };
  },
});
