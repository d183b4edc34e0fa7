import { createHmac } from 'node:crypto';
import { createRequire } from 'node:module';
import path from 'node:path';
import { deriveAddress, deriveKeypair, generateSeed } from 'ripple-keypairs';
import { packagePath } from '../../../core/index.js';
import type { OpenService, Site } from '../../hotpocket/index.js';
import { DST, LIM } from '../guardrail.js';
import { encodeLimit } from '../limit.js';
import { NETWORKS } from '../networks.js';
import { RESERVE } from './apply.js';
import { idOf } from './checks.js';
import { close, createLedger, enqueue } from './ledger.js';
import { expectationSchema, stepSchema } from './schema.js';
import type { Expectation, ServerFault, Setup, Step } from './schema.js';
import { answer } from './server.js';
import { addressFor, applyStep, FAUCET, fromFaucet, sendChecked } from './steps.js';
import { suggest } from './suggest.js';
import type { Ledger, Pending } from './types.js';
import { checkExpectation, panelOf, viewOf } from './view.js';

const FAUCET_DROPS = 10n ** 20n;
/** Beyond the reserve, for fees. */
const FLOAT_DROPS = 2_000_000n;
const LEDGERS_BEFORE_THE_FIRST_ROUND = 10;
const PACKAGES = ['ripple-address-codec', 'ripple-binary-codec', 'ripple-keypairs'];

const folderOf = (name: string): string =>
  path.dirname(createRequire(packagePath('package.json')).resolve(`${name}/package.json`));

interface State {
  ledger: Ledger;
  faults: ServerFault[];
}

/** The address with which a node signs, as runtime/xahau/signing.ts derives it. */
function signerOf(privateKey: string, networkId: number, account: string): string {
  const secret = createHmac('sha256', privateKey).update(`xahau-signer/1/${networkId}/${account}`);
  const seed = generateSeed({ entropy: secret.digest().subarray(0, 16), algorithm: 'ed25519' });
  return deriveAddress(deriveKeypair(seed).publicKey);
}

/** The account as docs/settlement.md has its owner set it up. */
function firstLedger(ofNodes: string[], setup: Setup, account: string, networkId: number): Ledger {
  const { guardrail, signers = ofNodes } = setup;
  const reserve = RESERVE.base + RESERVE.perObject * (guardrail ? 2n : 1n);
  const accounts = { [FAUCET]: { balance: String(FAUCET_DROPS), sequence: 1 } };
  const drops = BigInt(setup.drops ?? reserve + FLOAT_DROPS);
  let ledger = close(fromFaucet({ ...createLedger(networkId), accounts }, account, drops));
  if (signers.length > 0) {
    ledger = sendChecked(ledger, {
      TransactionType: 'SignerListSet',
      Account: account,
      SignerQuorum: setup.quorum ?? Math.ceil((2 * signers.length) / 3),
      SignerEntries: signers.map((Account) => ({ SignerEntry: { Account, SignerWeight: 1 } })),
    });
  }
  if (guardrail) {
    const HookParameters = [
      [LIM, encodeLimit(BigInt(guardrail.limitDrops))] as const,
      ...(guardrail.destination ? [[DST, idOf(guardrail.destination)] as const] : []),
    ].map(([HookParameterName, HookParameterValue]) => ({
      HookParameter: { HookParameterName, HookParameterValue },
    }));
    const Hooks = [{ Hook: { HookParameters } }];
    ledger = sendChecked(ledger, { TransactionType: 'SetHook', Account: account, Hooks });
  }
  return close(ledger, LEDGERS_BEFORE_THE_FIRST_ROUND);
}

function canSign({ accounts }: Ledger, account: string, signers: string[]): boolean {
  const { SignerQuorum = Infinity, SignerEntries = [] } = accounts[account]?.signerList ?? {};
  const weights = SignerEntries.map(({ SignerEntry }) =>
    signers.includes(SignerEntry.Account) ? SignerEntry.SignerWeight : 0,
  );
  return weights.reduce((sum, weight) => sum + weight, 0) >= SignerQuorum;
}

function faultsOf({ faults }: State, node: number, { origin, pathname }: URL): ServerFault {
  const isHere = (url: URL): boolean => url.origin === origin && pathname.startsWith(url.pathname);
  return faults
    .filter((fault) => (fault.node ?? node) === node && (!fault.url || isHere(new URL(fault.url))))
    .reduce((all, fault) => ({ ...all, ...fault }), {});
}

export function openXahau(
  site: Site,
  setup: Setup,
): OpenService<State, Step, Pending, Expectation> {
  const { account = addressFor('contract'), networkId = NETWORKS.testnet.id, servers = [] } = setup;
  const publicServers = Object.values(NETWORKS).filter(({ id }) => id === networkId);
  const hosts = [...servers, ...publicServers.map(({ rpcUrl }) => rpcUrl)].map(
    (url) => new URL(url).host,
  );
  const signers = site.nodes.map(({ privateKey }) => signerOf(privateKey, networkId, account));
  const byHost = new Map(servers.map((url) => [new URL(url).hostname, url]));
  const scene = {
    account,
    nodes: signers.length,
    servers: [...byHost.values()],
    keyOf: site.keyOf,
  };
  return {
    initial: { ledger: firstLedger(signers, setup, account, networkId), faults: [] },
    packages: PACKAGES.map(folderOf),
    step: stepSchema,
    hosts: () => hosts,
    apply: ({ ledger, faults }, step) => ({
      ledger: applyStep(ledger, step, account, site),
      faults: step.servers ?? faults,
    }),
    answer: (state, { node, url, body }) => answer(state.ledger, body, faultsOf(state, node, url)),
    close: ({ ledger, faults }, submitted, count) => ({
      ledger: close(enqueue(ledger, ...submitted), count),
      faults,
    }),
    view: ({ ledger }) => ({
      ...viewOf(ledger, account),
      ledger: ledger.index,
      canNodesSign: canSign(ledger, account, signers),
    }),
    expectation: {
      schema: expectationSchema,
      check: ({ ledger }, expected) => checkExpectation(viewOf(ledger, account), expected),
    },
    suggest: ({ ledger }, chance, kind) => suggest(chance, kind, { ...scene, ledger }),
    mend: ({ ledger, faults }) =>
      faults.length > 0 || ledger.load > 1 ? { servers: [], load: 1 } : undefined,
    panel: ({ ledger }) => panelOf(ledger, account),
  };
}
