import { encodeLimit } from './limit.js';
import { ACCOUNT_PLACEHOLDER } from './networks.js';
import type { SettlementRequest } from './request.js';

export const LIM = '4C494D';
export const DST = '445354';
const WASM = 'agent_guardrail.wasm';

export const PROVE_EXIT_CODES = [
  { code: 0, meaning: 'PROVEN: the invariant holds for the code, whatever LIM and DST are.' },
  { code: 1, meaning: 'N/A, or the prover failed to run. This is not a pass.' },
  { code: 2, meaning: 'COUNTEREXAMPLE: an input breaks the invariant. Bad usage also exits 2.' },
  { code: 3, meaning: 'INCONCLUSIVE: the prover could not decide. This is not a pass.' },
];

export interface GuardrailCommands {
  create: string;
  build: string;
  prove: string;
  install: string;
}

/** Every value in these commands has been decoded and encoded again, so none needs escaping. */
export function guardrailCommands(request: SettlementRequest): GuardrailCommands {
  const { account, destination, limit, network } = request;
  const install = [
    `xahc install-tx ${WASM}`,
    `--account ${account?.classic ?? `"${ACCOUNT_PLACEHOLDER}"`}`,
    '--on Payment',
    `--param ${LIM}=${encodeLimit(limit)}`,
    ...(destination ? [`--param ${DST}=${destination.accountId}`] : []),
    `--network ${network}`,
  ];
  return {
    create: 'xahc new agent_guardrail --archetype agent_guardrail',
    build: `xahc build agent_guardrail/agent_guardrail.c -o ${WASM}`,
    prove: `xahc prove ${WASM} --invariant guardrail`,
    install: install.join(' '),
  };
}
