import type { Function as FunctionNode, NewExpression, Node } from '@babel/types';
import type { Queries, Visitor } from '../rule-context.js';
import { fileAccessOf } from './files.js';
import { canRun, isCall, isNamed, methodOf, onCalls, type Call } from './nodes.js';
import { readsOf } from './uses.js';

const INIT = 'hotpocket-nodejs-contract.Contract().init';
const CARRIES_USERS = /^(ctx|ctx\.users(\.list\(\))?|user)$/;
const KEEPS_NOTHING = /^(console\.|JSON\.|Object\.|Array\.|Promise\.|Map|Set)/;
const OWN_WORK = /^(ctx\.(unl\.send|updateConfig|updatePeers)$|(better-)?sqlite3?\b)/;

export function isContractInit(context: Queries, call: Call): boolean {
  return isNamed(context, call.callee, INIT);
}

/** A call that is meant to start the contract, even if what it is called on is wrong or unknown. */
export function looksLikeInit(context: Queries, call: Call): boolean {
  if (isContractInit(context, call)) return true;
  return (
    context.isFragment &&
    methodOf(call) === 'init' &&
    context.functionsOf(call.callee).length === 0 &&
    (contractFunctionsOf(context, call).length > 0 ||
      isNamed(context, call.callee, /^hotpocket-nodejs-contract\b/))
  );
}

/** Whether the function is the one that `init` is given. */
export function isContractFunction(context: Queries, fn: FunctionNode): boolean {
  return context.callersOf(fn).some((call) => isCall(call) && isContractInit(context, call));
}

export function contractFunctionsOf(context: Queries, init: Call): readonly FunctionNode[] {
  const [fn] = init.arguments;
  return fn ? context.functionsOf(fn) : [];
}

/**
 * Whether the round ends as soon as the contract function does. Version 0.5 of the library has no
 * forceTerminate, and always ends it. A value that is not known counts as given.
 */
export function forcesTermination(context: Queries, { arguments: args }: Call): boolean {
  if (context.libraryVersion?.startsWith('0.5.')) return true;
  if (args.some(({ type }) => type === 'SpreadElement')) return true;
  const values = args[2] ? context.constantsOf(args[2]) : [false];
  return values.length === 0 || values.some(Boolean);
}

/** What the code that can run does with the contract API. */
export interface Survey {
  inits: Call[];
  /** The first call of a canonical name, such as `user.send`. */
  callOf(name: string): Call | undefined;
  /** `ctx` or its users go to code that is not analysed, which may do what seems to be missing. */
  handsOverUsers: boolean;
  /** It writes files, uses a database, or talks to other nodes. */
  doesOwnWork: boolean;
  touchesInputs: boolean;
}

/** A visitor for rules that judge the contract as a whole. */
export function surveying(context: Queries, judge: (survey: Survey) => void): Visitor {
  const calls = new Map<string, Call>();
  const survey: Survey = {
    inits: [],
    callOf: (name) => calls.get(name),
    handsOverUsers: false,
    doesOwnWork: false,
    touchesInputs: false,
  };

  function noteHandover({ callee, arguments: args }: Call | NewExpression): void {
    const carriesUsers = (node: Node): boolean =>
      isNamed(context, node, CARRIES_USERS) ||
      (node.type === 'ObjectExpression' &&
        node.properties.some((each) => each.type === 'ObjectProperty' && carriesUsers(each.value)));
    const isOutside = context
      .kindsOf(callee)
      .some((kind) => kind === 'external' || kind === 'data');
    survey.handsOverUsers ||=
      isOutside && !isNamed(context, callee, KEEPS_NOTHING) && args.some(carriesUsers);
  }

  return {
    ...onCalls((call) => {
      if (!canRun(context, call)) return;
      if (looksLikeInit(context, call)) survey.inits.push(call);
      for (const name of context.namesOf(call.callee)) if (!calls.has(name)) calls.set(name, call);
      survey.doesOwnWork ||=
        isNamed(context, call.callee, OWN_WORK) || fileAccessOf(context, call)?.isWrite === true;
      noteHandover(call);
    }),
    NewExpression: noteHandover,
    MemberExpression(node) {
      survey.touchesInputs ||= isNamed(context, node, 'user.inputs');
    },
    end: () => judge(survey),
  };
}

/** True if all that the contract does with its users is in the analysed code. */
export function isWhollyVisible(context: Queries, survey: Survey): boolean {
  return (
    !survey.handsOverUsers &&
    survey.inits.length > 0 &&
    survey.inits.every((init) =>
      contractFunctionsOf(context, init).some((fn) => followsContext(context, fn)),
    )
  );
}

/** False if the function ignores its first parameter, or that is not known to be `ctx`. */
function followsContext(context: Queries, fn: FunctionNode): boolean {
  const reads = readsOf(context, fn.params[0]);
  if (!reads?.length) return usesFirstParameter(context)(fn);
  return reads.some((read) => isNamed(context, read, 'ctx') || !context.isFragment);
}

export function usesFirstParameter(context: Queries): (fn: FunctionNode) => boolean {
  return (fn) => {
    const [first] = fn.params.filter((each) => each.type !== 'Identifier' || each.name !== 'this');
    if (!first) return /\barguments\b/.test(context.textOf(fn));
    return first.type !== 'Identifier' || Boolean(context.bindingOf(first)?.references.length);
  };
}
