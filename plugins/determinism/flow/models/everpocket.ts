import type { Value } from '../domain/value.js';
import { discard } from '../effects.js';
import { contentsOf } from '../language/contents.js';
import type { Machine } from '../machine.js';
import { asInputOutput } from '../timing/promises.js';
import { HOTPOCKET_MODELS } from './hotpocket.js';
import { allArguments, taintOfArguments, type Call, type Model } from './model.js';

const EVERPOCKET = 'everpocket-nodejs-contract';

/** The ballots that arrived before the elector's timeout, in the order of their arrival. */
function vote(m: Machine, call: Call): Value {
  const { node } = call;
  discard(m, taintOfArguments(m, call), node, 'an NPL vote');
  const ballot = m.make('object', node);
  ballot.define('sender', m.npl.sender(node));
  ballot.define('data', m.data(node));
  const order = m.origins.hazard('npl-arrival', node, 'The order of the votes');
  const unheard = m.origins.hazard('npl-timeout', node, 'The votes heard in time');
  return asInputOutput(m, node, () => m.array(node, ballot.value, order).value.tainted(unheard));
}

function listNodes(m: Machine, { node }: Call): Value {
  return m.array(node, m.instance(`${EVERPOCKET}.ClusterNode()`, node).value).value;
}

/** everpocket settles over NPL what it is given. The rules name the calls that ask by themselves. */
export function everpocketModel(name: string): Model | undefined {
  if (!name.startsWith(`${EVERPOCKET}.`)) return undefined;
  if (/\.(vote|subscribe|resolveVotes)$/.test(name)) return vote;
  if (/\.getCluster(Unl)?Nodes$/.test(name)) return listNodes;
  if (name.endsWith('.getContractUnl')) return HOTPOCKET_MODELS['ctx.unl.list'];
  if (name.endsWith('.updateContractConfig')) return HOTPOCKET_MODELS['ctx.updateConfig'];
  return (m, call) => {
    discard(m, contentsOf(m, allArguments(call)), call.node, 'everpocket');
    return m.instance(`${name}()`, call.node).value;
  };
}
