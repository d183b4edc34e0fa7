import type { FunctionDefinition, ModifierInvocation, VariableDeclaration } from 'solidity-ast';
import type { Callable } from '../program.js';
import { descendants, shortName } from '../syntax.js';
import { evaluate } from './expressions.js';
import { joinPaths, type Frame, type Machine } from './machine.js';
import { soundsLikeAccessModifier, soundsLikeChance } from './names.js';
import { isUnpredictable } from './operators.js';
import { execute } from './statements.js';
import { derivedFrom, madeUnder, oneOf, UNKNOWN, ZERO, type Site, type Value } from './values.js';

export function isRunning(machine: Machine, callable: Callable): boolean {
  for (let frame: Frame | undefined = machine.frame; frame?.caller; frame = frame.caller) {
    if (frame.callable === callable) return true;
  }
  return false;
}

/** The value as a local of this declaration holds it. */
export const declared = (
  value: Value,
  { typeName, storageLocation }: VariableDeclaration,
): Value => ({
  ...value,
  type: typeName,
  isCopy: storageLocation !== 'storage',
});

const returnsOf = (callable: Callable): VariableDeclaration[] =>
  callable.nodeType === 'FunctionDefinition' ? callable.returnParameters.parameters : [];

/** Leaves the running function, with `value` or else with its named results. */
export function leave(machine: Machine, value?: Value): void {
  const { state, frame } = machine;
  if (!state) return;
  const parts = returnsOf(frame.callable).map(({ name }) => state.locals.get(name) ?? ZERO);
  const result =
    value ?? (parts.length > 1 ? { ...derivedFrom(...parts), parts } : (parts[0] ?? UNKNOWN));
  frame.exits.push({ path: state.path, value: madeUnder(result, state.path.facts) });
  machine.state = undefined;
}

/** Runs `work` in a frame of its own, and goes on from wherever it returned. */
function inFrame(
  machine: Machine,
  start: Pick<Frame, 'callable' | 'site' | 'placeholder'>,
  args: readonly Value[],
  work: () => void,
): Value {
  const { state, frame: caller } = machine;
  if (!state) return UNKNOWN;
  const { callable } = start;
  const locals = new Map([
    ...callable.parameters.parameters.map(
      (parameter, index) => [parameter.name, declared(args[index] ?? UNKNOWN, parameter)] as const,
    ),
    ...returnsOf(callable).map((parameter) => [parameter.name, declared(ZERO, parameter)] as const),
  ]);
  const frame: Frame = { ...start, caller, exits: [], breaks: [] };
  machine.entered.add(callable);
  machine.frame = frame;
  machine.state = { path: state.path, locals };
  work();
  leave(machine);

  machine.frame = caller;
  if (frame.exits.length === 0) return UNKNOWN;
  machine.state = {
    path: frame.exits.map(({ path }) => path).reduce(joinPaths),
    locals: state.locals,
  };
  return frame.exits.map(({ value }) => value).reduce(oneOf);
}

function applyModifier(machine: Machine, invocation: ModifierInvocation, rest: () => void): void {
  const { program, scope } = machine;
  const name = shortName(invocation.modifierName.name);
  const args = (invocation.arguments ?? []).map((argument) => evaluate(machine, argument));
  const modifier = program
    .membersNamed(name, scope)
    .find((member) => member.nodeType === 'ModifierDefinition');
  const body = modifier?.body;
  const isPlain =
    body &&
    program.isOwn(body) &&
    !descendants(body).some(({ nodeType }) => nodeType === 'InlineAssembly');
  if (!isPlain) machine.note('trustedModifiers', [name]);
  if (!body) {
    if (soundsLikeAccessModifier(name)) machine.assume(machine.guard('identity', invocation));
    return rest();
  }

  const outer = { frame: machine.frame, locals: machine.state?.locals ?? new Map<string, Value>() };
  const placeholder = (): void => {
    const { frame, state } = machine;
    if (!state) return;
    machine.frame = outer.frame;
    machine.state = { path: state.path, locals: outer.locals };
    rest();
    machine.frame = frame;
    machine.state &&= { path: machine.path, locals: state.locals };
  };
  inFrame(
    machine,
    { callable: modifier, site: machine.siteOf(invocation), placeholder },
    args,
    () => execute(machine, body),
  );
}

/** Walks a function inside its modifiers, and gives what it returns. */
export function invoke(
  machine: Machine,
  callable: Callable,
  args: readonly Value[],
  site: Site,
): Value {
  const { body } = callable;
  const modifiers = (callable as Partial<FunctionDefinition>).modifiers ?? [];
  let result = UNKNOWN;
  const from = (index: number): void => {
    const modifier = modifiers[index];
    if (modifier) applyModifier(machine, modifier, () => from(index + 1));
    else if (body)
      result = inFrame(machine, { callable, site }, args, () => execute(machine, body));
  };
  inFrame(machine, { callable, site }, args, () => from(0));

  const [returned] = returnsOf(callable);
  if (soundsLikeChance(callable.name) && !machine.run.draws.length)
    machine.draw(result, site.at(-1) ?? callable, isUnpredictable);
  return returned && !result.parts ? { ...result, type: returned.typeName } : result;
}
