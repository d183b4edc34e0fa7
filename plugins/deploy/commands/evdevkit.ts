// The pieces that every sequence on Evernode is made of.
import { payableParts } from '../../hotpocket/index.js';
import type { DeployRequest } from '../tools/generate-deploy-commands.js';
import { functionsOf, settingsFunction } from './assets.js';
import { asPath, sh, variable, type Word } from './shell.js';

export const NODE = '/usr/bin/node';
export const OVERRIDE = 'dist/hp.cfg.override';

export interface Sequence {
  steps: string[];
  notes: string[];
}

/** Some steps, with the bash functions that they call. */
export type Part = Partial<Sequence> & { functions?: string[] };

const exportSecret = (name: string): string =>
  sh`export ${name}=${variable(name, `set it with: read -rs ${name}`)}`;

export const tenantSetup = (network: string): string[] => [
  'npm install -g evdevkit',
  sh`export EV_NETWORK=${network}`,
  '# The secret of a Xahau account that holds XAH, an EVR trust line and EVR.',
  exportSecret('EV_TENANT_SECRET'),
];

const projectSetup = ({ network, instance_name: folder }: DeployRequest): string[] => [
  ...tenantSetup(network),
  '# The key that may upload to your instances. Make one with: evdevkit keygen',
  exportSecret('EV_USER_PRIVATE_KEY'),
  folder === undefined ? "# Run the rest in the project's folder." : sh`cd ${asPath(folder)}`,
  'claim leases',
  'npm install',
  'npm run build',
  '# Nothing is spent so far. Run check_deployment with your plan before you go on.',
];

/** How the names of this request's folders in leases/ begin. */
export const recordName = ({ network, label }: DeployRequest, kind?: string): string =>
  [network, kind, label].filter(Boolean).join('-');

export function begin(request: DeployRequest, kind: string, hosts: readonly Word[]): Part {
  const firstMoments = kind === 'signers' ? request.moments : 1;
  return {
    steps: [sh`begin ${recordName(request, kind)} ${firstMoments} ${request.script} ${hosts}`],
  };
}

/** Stops on the way to `moments`, for the hosts at whose price one payment would go wrong. */
function partPayments({ hosts = [], moments }: DeployRequest, leased: readonly Word[]): string[] {
  return hosts.flatMap(({ address, leaseAmount: price = 0 }) => {
    if (price <= 0 || !leased.includes(address)) return [];
    let total = 1;
    return payableParts(price, moments - 1)
      .slice(0, -1)
      .map((part) => sh`extend_to ${(total += part)} ${address}`);
  });
}

export const leaseAndUpload = (request: DeployRequest, hosts: readonly Word[]): Part => ({
  steps: [
    '# Each lease is of one moment until the upload has worked.',
    ...hosts.map((host) => sh`lease evdevkit acquire ${host}`),
    'upload',
    ...partPayments(request, hosts),
    sh`extend_to ${request.moments}`,
  ],
  notes: [
    'The leases last one hour until the upload has worked and they are extended, so after a failure run the steps again within the hour. If a host fails, put another in its place: the other leases are kept.',
  ],
});

export const deployment = (request: DeployRequest, parts: readonly Part[]): Sequence => ({
  steps: [
    ...functionsOf('payments.sh'),
    settingsFunction(),
    ...functionsOf('deployment.sh'),
    ...parts.flatMap(({ functions = [] }) => functions),
    ...projectSetup(request),
    ...parts.flatMap(({ steps = [] }) => steps),
    'finish',
    '# Before the leases end, extend them with the steps of mode "extend".',
  ],
  notes: [
    ...spendingNotes(request),
    'Keep leases/ and instances.txt: they are the only record of what is paid. To deploy to the same hosts a second time, give a label.',
    `Consensus mode is private, unless ${OVERRIDE} asks for public or the contract adds nodes as it runs. In public mode any key can query every user's inputs and outputs. A cluster is public until the upload, so that its nodes can join.`,
    ...parts.flatMap(({ notes = [] }) => notes),
  ],
});

export function spendingNotes({ network, moments }: DeployRequest): string[] {
  return [
    network === 'mainnet'
      ? 'This spends real EVR and XAH on mainnet.'
      : 'This is for testnet, whose availability is unconfirmed and where mainnet hosts do not exist: call recommend_hosts with network "testnet". Pass network "mainnet" to go live.',
    'Run the steps in one bash, in order, and stop at the first that fails (or save them and use bash -e). After a failure, run them again: what is paid is skipped, and a payment whose outcome is unknown is not repeated.',
    `You pay for ${moments} moment(s) of one hour. Unused time is not refunded, and expiry destroys an instance with its state. estimate_lease_cost gives the price.`,
  ];
}
