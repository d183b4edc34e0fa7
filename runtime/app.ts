import type { Command, Contract, Extension, Json, Witness } from './contract.js';
import { Halt } from './errors.js';

export interface App {
  contract: Contract;
  /** The content of src/config.json. */
  settings: Json;
  hooks?: Extension[];
  /** A release's own config.override.json, in the place of the deployment's. Null is none. */
  override?: Buffer | null;
}

const STEPS = ['initialState', 'checkState', 'fallback', 'beforeInputs', 'afterInputs'];

function refuse(problem: string): never {
  throw new Halt('bad-contract', problem);
}

function requireSynchronous(code: unknown, name: string): void {
  if (typeof code !== 'function' || !/Async|Generator/.test(code.constructor.name)) return;
  refuse(
    `${name} must be a plain function: what it did after an await or a yield would be lost. ` +
      'Outside data comes through `witnesses`.',
  );
}

export function commandsOf({ contract, hooks = [] }: App): Record<string, Command> {
  return Object.assign({}, ...hooks.map((hook) => hook.commands), contract.commands);
}

export function witnessesOf({ contract, hooks = [] }: App): Record<string, Witness> {
  return Object.assign({}, ...hooks.map((hook) => hook.witnesses), contract.witnesses);
}

/** Refuses code that could let anything but the agreed inputs decide the state. */
export function checkApp(app: App): void {
  const { contract, hooks = [] } = app;
  if ('prepare' in contract || hooks.some((hook) => 'run' in hook)) {
    refuse("`prepare` and a hook's `run` can fork the cluster. Use `witnesses` in their place.");
  }
  for (const part of [contract, ...hooks]) {
    for (const [name, code] of Object.entries(part)) {
      if (STEPS.includes(name)) requireSynchronous(code, name);
    }
  }
  for (const [version, migrate] of Object.entries(contract.migrations ?? {})) {
    requireSynchronous(migrate, `The migration ${version}`);
  }
  for (const [kind, { decide, expire }] of Object.entries(witnessesOf(app))) {
    requireSynchronous(decide, `decide of "${kind}"`);
    requireSynchronous(expire, `expire of "${kind}"`);
  }
  for (const [name, { run, fields, readOnly }] of Object.entries(commandsOf(app))) {
    if (typeof run !== 'function') refuse(`The command "${name}" has no run function.`);
    requireSynchronous(run, `The command "${name}"`);
    const takesSeq = !readOnly && Object.hasOwn(fields ?? {}, 'seq');
    if (takesSeq) refuse(`Rename the field "seq" of "${name}": that name numbers requests.`);
  }
}
