import { DEPENDENCIES } from './bundle.js';
import type { GuardrailCommands } from './guardrail.js';
import type { SettlementRequest } from './request.js';

export function settlementSteps(request: SettlementRequest, hook: GuardrailCommands): string[] {
  const { network, template } = request;
  const packages = Object.entries(DEPENDENCIES).map(([name, range]) => `"${name}@${range}"`);
  return [
    `Write \`files\` over the ${template} project (first rename a scenario.json that you want to keep), and run: npm install ${packages.join(' ')}`,
    `Fund the cluster account on ${network}, then build and deploy the contract. Settlement has started once this shows a ledger: node client/client.js read settlement --url wss://HOST:PORT`,
    'Ask each node for the address of its own key, which never enters state: node client/client.js read signer --url wss://HOST:PORT',
    'Generate again with those addresses as `signers` (--signer on the command line). Sign `signerListSet` in your wallet and submit it. The cluster reads the list from the ledger, so it needs no new deployment.',
    `Make the guardrail: ${hook.create} && ${hook.build}`,
    `Prove it, and go on only if this exits 0: ${hook.prove}`,
    `Print the SetHook, then sign and submit it in your wallet: ${hook.install}`,
  ];
}
