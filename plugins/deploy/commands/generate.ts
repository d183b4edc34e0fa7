import { isValidClassicAddress } from 'ripple-address-codec';
import { KernelError } from '../../../core/index.js';
import { maskSecrets } from '../../../secrets/index.js';
import type { DeployRequest } from '../tools/generate-deploy-commands.js';
import { functionsOf } from './assets.js';
import { cluster } from './cluster.js';
import * as kit from './evdevkit.js';
import { local } from './local.js';
import { sh, variable, type Word } from './shell.js';

const hostOf = ({ host, hosts }: DeployRequest): Word =>
  host ?? hosts?.[0]?.address ?? variable('HOST_ADDRESS', 'set it to the address of a host');

function single(request: DeployRequest): kit.Sequence {
  const hosts = [hostOf(request)];
  return kit.deployment(request, [
    kit.begin(request, 'single', hosts),
    kit.leaseAndUpload(request, hosts),
    { notes: ['One node has no one to check it: its host can read, change or lose the state.'] },
  ]);
}

function extend(request: DeployRequest): kit.Sequence {
  const { network, moments, host, instance_name: name } = request;
  const purchase = [kit.recordName(request), moments];
  const instance = name ?? variable('INSTANCE_NAME', 'set it to the name that acquire printed');
  const listed = [
    '# instances.txt has one host:instance-name a line. Put # before any that may expire.',
    sh`renew_listed ${purchase}`,
  ];
  return {
    steps: [
      ...functionsOf('payments.sh'),
      ...functionsOf('renewal.sh'),
      ...kit.tenantSetup(network),
      "# Run the rest in the project's folder, which holds the records.",
      ...((host ?? name) ? [sh`renew ${purchase} ${hostOf(request)} ${instance}`] : listed),
    ],
    notes: [
      ...kit.spendingNotes(request),
      `For ${moments / 2} hour(s), half of the time bought, a second run pays only for the leases that were not extended. After that it extends them all again. To add as much again sooner, give a label.`,
      'The moments are added to the time left, at the price first paid. An expired lease cannot be extended, and an account with a Hook that refuses EVR payments cannot extend.',
    ],
  };
}

function clusterManager({ network }: DeployRequest): kit.Sequence {
  return {
    steps: [
      'npm install -g evdevkit',
      sh`export EV_NETWORK=${network}`,
      'git clone https://github.com/rippleitinnz/evernode-cluster-manager',
      'cd evernode-cluster-manager',
      '# Follow its README for set-up. Your contract must call init(ctx, VERSION) from the package',
      '# evernode-client-cluster-manager. The rest is an interactive menu, with no known flags.',
      'node client/cluster-manager.js',
    ],
    notes: [
      'This is third-party software that will hold your tenant secret. It needs Node 20, and sets the consensus threshold to 66.',
      "It adds nodes to a running cluster, which needs public consensus mode: any key can then query every user's inputs and outputs.",
      'Whether it follows EV_NETWORK is unconfirmed: assume that it spends on mainnet.',
      'No source was found for the "Offledger Cluster Manager", so no command is given for it.',
    ],
  };
}

const SEQUENCES = { local, single, cluster, 'cluster-manager': clusterManager, extend };

/** Refuses what quoting cannot make safe. The value is not repeated, as it may be a secret. */
function checkValue(field: string, value: string | undefined, isArgument: boolean): void {
  if (value === undefined) return;
  const problem =
    (maskSecrets(value) !== value && 'looks like a secret') ||
    (/[\0\p{Surrogate}]/u.test(value) && 'holds a character that no command can take') ||
    (isArgument && /^-|[\r\n]/.test(value) && 'starts with "-" or holds a line break');
  if (!problem) return;
  throw new KernelError('INVALID_ARGUMENTS', `${field} ${problem}.`, {
    hint: 'A host is an address that starts with r. Secrets go only in environment variables.',
  });
}

export function generateCommands(request: DeployRequest): kit.Sequence {
  const { mode, host, hosts = [] } = request;
  const addresses = [...(host === undefined ? [] : [host]), ...hosts.map((each) => each.address)];
  for (const address of addresses) checkValue('A host', address, true);
  checkValue('label', request.label, false);
  checkValue('instance_name', request.instance_name, mode === 'extend');

  const { steps, notes } = SEQUENCES[mode](request);
  const invalid = addresses.filter((address) => !isValidClassicAddress(address)).length;
  if (invalid > 0 && mode !== 'local') {
    notes.unshift(`Warning: ${invalid} host address(es) are not valid Xahau addresses.`);
  }
  if (host !== undefined && mode === 'cluster') {
    notes.push('`host` is not used: a cluster takes `hosts`, or the file hosts.txt.');
  }
  return { steps, notes };
}
