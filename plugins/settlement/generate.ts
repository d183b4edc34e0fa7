import { bundleFiles, DEPENDENCIES } from './bundle.js';
import { guardrailCommands, PROVE_EXIT_CODES } from './guardrail.js';
import { NETWORKS } from './networks.js';
import { settlementNotes } from './notes.js';
import { parseRequest } from './request.js';
import type { SettlementInput, SettlementOutput } from './schema.js';
import { signerListSet } from './signer-list.js';
import { settlementSteps } from './steps.js';

export function generate(input: SettlementInput): SettlementOutput {
  const request = parseRequest(input);
  const { template, network, limit, account, destination } = request;
  const commands = guardrailCommands(request);
  return {
    template,
    network,
    networkId: NETWORKS[network].id,
    limitDrops: limit <= Number.MAX_SAFE_INTEGER ? Number(limit) : String(limit),
    clusterAccount: account?.classic,
    dest: destination && {
      address: destination.classic,
      accountId: destination.accountId,
      tag: destination.tag,
    },
    files: bundleFiles(request),
    dependencies: DEPENDENCIES,
    signerListSet: signerListSet(request),
    ...commands,
    proveExitCodes: PROVE_EXIT_CODES,
    steps: settlementSteps(request, commands),
    notes: settlementNotes(request),
  };
}
