import { defineTool, z } from '../../../core/index.js';

const REPOS = {
  write: 'github.com/Hugegreencandle/xahc',
  simulate: 'github.com/Hugegreencandle/xahau-mcp',
  prove: 'github.com/Hugegreencandle/xahc-prover',
  watch: 'github.com/Hugegreencandle/xahc-prover/tree/main/src/watch',
};

const HOOK_WORKFLOW = [
  'Write and build the Hook with xahc: `xahc new NAME`, then `xahc build NAME/NAME.c -o hook.wasm`. xahc is not on npm, and needs clang and lld (`xahc doctor`).',
  'Simulate the wasm with xahau-mcp, against a transaction that it should accept and one that it should reject.',
  'Prove it with xahc-prover (set XAHC_PROVER_DIR): `xahc prove hook.wasm --invariant NAME`. Name the invariant, since the default proves only termination. Exit 0 is PROVEN, 1 N/A or an error, 2 a counterexample, 3 inconclusive; only 0 is a pass.',
  'Install it, on testnet first: `xahc install-tx hook.wasm --account ADDRESS --on Payment --network testnet` prints an unsigned SetHook for your wallet. Each --param is hex on both sides.',
  'Watch the installed Hook with xahc-watch, which is part of xahc-prover. It alerts when the code on the account is no longer the proven code, or a live transaction contradicts the proof.',
];

const NO_HOOK_WORKFLOW = [
  'No Hook is involved, so there is none to build or prove. Check the contract with check_determinism; if it moves XAH, see generate_settlement.',
];

export const checkHookCompat = defineTool({
  name: 'check_hook_compat',
  description:
    'Give the workflow for a dApp that involves a Xahau Hook: write, simulate, prove, install, watch. ' +
    'Does not analyse the Hook.',
  examples: ['my dApp uses a Hook', 'is it compatible with Xahau Hooks?'],
  input: z.object({
    involves_hook: z.boolean().describe('Whether the dApp installs or triggers a Xahau Hook'),
    what: z.string().max(10_000).optional().describe('What the Hook is for; only echoed'),
  }),
  output: z.object({
    involvesHook: z.boolean(),
    what: z.string().optional(),
    workflow: z.array(z.string()),
    repos: z.object({
      write: z.string(),
      simulate: z.string(),
      prove: z.string(),
      watch: z.string(),
    }),
    note: z.string(),
  }),
  annotations: { title: 'Xahau Hook workflow', readOnlyHint: true, openWorldHint: false },
  handler: ({ involves_hook: involvesHook, what }) => ({
    involvesHook,
    what,
    workflow: involvesHook ? HOOK_WORKFLOW : NO_HOOK_WORKFLOW,
    repos: REPOS,
    note: 'This tool does not analyse the Hook, and says nothing about whether it is safe or compatible.',
  }),
});
