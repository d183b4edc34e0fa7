import type { Node } from '@babel/types';
import { concatenate, stringsOf } from '../domain/constants.js';
import { constant, type Value } from '../domain/value.js';
import { commit, escape } from '../effects.js';
import type { Machine } from '../machine.js';
import { scanScript } from '../shell/scan.js';
import { argumentAt, taintOfArguments, type Call } from './model.js';

/** Judges what a script computes by itself. True if it writes to state. */
export function runScript(m: Machine, script: Value, node: Node): boolean {
  const effects = stringsOf(script).map(scanScript);
  const volatile = effects.find((each) => each.volatile)?.volatile;
  if (volatile) {
    const taint = m.origins.hazard('volatile-shell', node, volatile.replace('{', ''));
    commit(m, { node, label: "a script's write to state", resources: [] }, taint);
  }
  return effects.some(({ writesState }) => writesState);
}

/** Another program is started, with a command line or with a list of arguments. */
export function runCommand(m: Machine, call: Call, name: string): void {
  const { node } = call;
  const words = argumentAt(call, 1).things[0]?.items ?? [];
  const line = words.reduce(
    (text, word) => concatenate(concatenate(text, constant(' ')), word),
    argumentAt(call, 0),
  );
  const given = taintOfArguments(m, call);
  if (runScript(m, line, node)) {
    commit(m, { node, label: "a command's write to state", resources: [] }, given);
  } else {
    escape(m, given, node, name);
  }
}
