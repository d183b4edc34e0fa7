import type { Mend, MendContext, Site } from '../mend.js';
import { contractFunctionsOf, isContractInit } from '../queries/contract.js';
import { isCall } from '../queries/nodes.js';
import { makeAsync } from './awaiting.js';
import { appendArguments, argumentsOf, inQuotesOf, replace } from './edits.js';

export function forceTermination(_: Site, context: MendContext): Mend {
  const init = context.nodes.filter(isCall).find((call) => isContractInit(context, call));
  const args = argumentsOf(context, init);
  if (!init || !args?.length) return undefined;
  const [, protocol, flag] = args;
  const added = protocol ? ['true'] : [inQuotesOf(context, init, "'json'"), 'true'];
  // The library would cut a plain function short.
  const declared = contractFunctionsOf(context, init).flatMap((fn) => makeAsync(fn) ?? []);
  return {
    title: 'Pass forceTerminate to init',
    edits: [flag ? replace(flag, 'true') : appendArguments(context, init, added), ...declared],
  };
}
