import type { Node } from '@babel/types';
import { union } from '../domain/taint.js';
import type { Thing } from '../domain/thing.js';
import { constant, FALSE, join, TRUE, UNDEFINED, UNKNOWN, type Value } from '../domain/value.js';
import { commit, discard } from '../effects.js';
import { callValue } from '../language/calls.js';
import { contentsOf } from '../language/contents.js';
import type { Machine } from '../machine.js';
import { asInputOutput, outcomeOf, resolvedWith } from '../timing/promises.js';
import { argumentAt, callOf, taintOfArguments } from './model.js';
import type { Call, Model, Models } from './model.js';

export const CONTRACT_LIBRARY = 'hotpocket-nodejs-contract';
/** HotPocket runs a script of this name after the contract, and before it hashes the state. */
export const POST_EXEC_SCRIPT = 'post_exec.sh';

/** A user who is none of those met before. */
export function newUser(m: Machine, site: Node): Thing {
  m.userCount++;
  return m.instance('user', site);
}

/** Each user of a list is another one, so the outputs of one pass never meet those of the next. */
export function withOtherUsers(m: Machine, elements: Value): Value {
  if (!elements.things.some(({ name }) => name === 'user')) return elements;
  return elements.withThings(
    elements.things.map((thing) => {
      if (thing.name !== 'user' || !thing.site) return thing;
      return Object.assign(newUser(m, thing.site), { fields: thing.fields });
    }),
  );
}

function listOf(m: Machine, name: string, node: Node, element: Value): Value {
  const list = m.array(node, element);
  list.name = name;
  if (name === 'ctx.unl.list()') list.sizeMeaning = 'everyone';
  return list.value;
}

function init(m: Machine, call: Call): Value {
  m.hasInit = true;
  const contract = argumentAt(call, 0);
  // The library reads its input first, so the rest of the file has run by then.
  m.scheduler.defer(() => {
    outcomeOf(m, callValue(m, contract, callOf(call.node, [m.external('ctx').value])));
  });
  return resolvedWith(m, UNKNOWN, call.node);
}

function send(m: Machine, call: Call): Value {
  const { node, receiver } = call;
  const taint = union(taintOfArguments(m, call), receiver.taint);
  const resources = receiver.things.filter(({ name }) => name === 'user');
  return asInputOutput(m, node, () => {
    commit(m, { node, label: "a user's output", resources }, taint);
    return UNDEFINED;
  });
}

function updateConfig(m: Machine, call: Call): Value {
  const { node } = call;
  const taint = taintOfArguments(m, call);
  return asInputOutput(m, node, () => {
    commit(m, { node, label: 'a change of the config', resources: ['../patch.cfg'] }, taint);
    return UNDEFINED;
  });
}

function harmless(destination: string): Model {
  return (m, call) => {
    discard(m, taintOfArguments(m, call), call.node, destination);
    return asInputOutput(m, call.node, () => UNDEFINED);
  };
}

function read(m: Machine, call: Call): Value {
  const input = m.make('data', call.node);
  input.name = 'ctx.users.read()';
  const taint = contentsOf(m, argumentAt(call, 0));
  return asInputOutput(m, call.node, () => input.value.tainted(taint));
}

function find(make: (m: Machine, site: Node) => Thing): Model {
  return (m, call) => join(make(m, call.node).value, UNDEFINED).tainted(argumentAt(call, 0).taint);
}

const newNode = (m: Machine, site: Node): Thing => m.instance('node', site);

export const HOTPOCKET_MODELS: Models = {
  [`${CONTRACT_LIBRARY}.Contract().init`]: init,
  'ctx.users.list': (m, { node }) => listOf(m, 'ctx.users.list()', node, newUser(m, node).value),
  'ctx.users.find': find(newUser),
  'ctx.users.count': () => UNKNOWN,
  'ctx.users.read': read,
  'user.send': send,
  'ctx.unl.list': (m, { node }) => listOf(m, 'ctx.unl.list()', node, newNode(m, node).value),
  'ctx.unl.find': find(newNode),
  'ctx.unl.count': () => UNKNOWN.withMeaning('everyone'),
  'ctx.unl.send': (m, call) => {
    m.npl.ownVotes.noteSent(taintOfArguments(m, call));
    return harmless('an NPL message')(m, call);
  },
  'ctx.unl.onMessage': (m, call) => {
    m.npl.onMessage(argumentAt(call, 0), call.node);
    return UNDEFINED;
  },
  'ctx.getConfig': (m, { node }) => asInputOutput(m, node, () => m.data(node)),
  'ctx.updateConfig': updateConfig,
  'ctx.updatePeers': harmless("the node's own list of peers"),
};

/** The members of `ctx` and of a user that are more than a name. */
export function contractMember(m: Machine, name: string, node: Node): Value | undefined {
  if (name === 'ctx.readonly') return (m.round === 'readonly' ? TRUE : FALSE).withMeaning('mode');
  if (name === `${CONTRACT_LIBRARY}.POST_EXEC_SCRIPT_NAME`) return constant(POST_EXEC_SCRIPT);
  if (name === 'user.inputs') return listOf(m, name, node, m.data(node));
  return undefined;
}
