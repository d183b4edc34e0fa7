// The pieces that every sequence on Evernode is made of.
import type { DeployRequest } from '../tools/generate-deploy-commands.js';
import { asPath, sh, variable, type Raw, type Word } from './shell.js';

export const NODE = '/usr/bin/node';
export const OVERRIDE = 'dist/hp.cfg.override';

export interface Sequence {
  steps: string[];
  notes: string[];
}

interface Run {
  /** What evdevkit prints when it has worked. */
  success: string;
  log?: string;
}

/**
 * evdevkit exits 0 whatever happens, so the step's status comes from its output. The network is
 * repeated here because a step run in a fresh shell would otherwise spend on mainnet.
 */
export function evdevkit(network: string, args: readonly Word[], { success, log }: Run): string {
  const print = log === undefined ? 'print' : `print; print > "${log}"`;
  // cluster-create prints the owner's private key with its result.
  const filter = `!/privateKey/ { ${print}; fflush() } /${success}/ { ok = 1 } END { exit !ok }`;
  return sh`EV_NETWORK=${network} evdevkit ${args} 2>&1 | awk ${filter}`;
}

/** A field of the instance in an acquire log. The host wrote it, so only plain characters pass. */
export function leaseField(field: string, log: string): Raw {
  const script = String.raw`s/^ *${field}: [^A-Za-z0-9]\{0,1\}\([A-Za-z0-9][A-Za-z0-9._-]*\).*/\1/p`;
  return { raw: sh`"$(sed -n ${script} ${log})"` };
}

const exportSecret = (name: string): string =>
  sh`export ${name}=${variable(name, `set it with: read -rs ${name}`)}`;

export const tenantSetup = (network: string): string[] => [
  'npm install -g evdevkit',
  sh`export EV_NETWORK=${network}`,
  '# The secret of a Xahau account that holds XAH, an EVR trust line and EVR.',
  exportSecret('EV_TENANT_SECRET'),
];

export const projectSetup = ({
  network,
  instance_name: folder,
  script,
}: DeployRequest): string[] => [
  ...tenantSetup(network),
  '# The key that may upload to your instances. Make one with: evdevkit keygen',
  exportSecret('EV_USER_PRIVATE_KEY'),
  folder === undefined ? "# Run the rest in the project's folder." : sh`cd ${asPath(folder)}`,
  'npm install',
  'npm run build',
  sh`test -f dist/${script} -a -f ${OVERRIDE}`,
  '# Nothing is spent so far. Run check_deployment with your plan before you go on.',
  '# evdevkit ignores the override in dist unless this variable names it.',
  `export EV_HP_OVERRIDE_CFG_PATH="$PWD/${OVERRIDE}"`,
];

export const acquire = (
  { network, moments }: DeployRequest,
  host: Word,
  log: string,
  options: readonly Word[] = [],
): string =>
  evdevkit(network, ['acquire', host, '-m', moments, ...options], {
    success: 'Instance created!',
    log,
  });

export const readLease = (log: string): string[] => [
  sh`INSTANCE_PUBKEY=${leaseField('pubkey', log)}`,
  sh`INSTANCE_DOMAIN=${leaseField('domain', log)}`,
  sh`INSTANCE_USER_PORT=${leaseField('user_port', log)}`,
];

export const bundleAndDeploy = ({ network, script }: DeployRequest): string[] => [
  evdevkit(network, ['bundle', 'dist', variable('INSTANCE_PUBKEY'), NODE, '-a', script], {
    success: 'Archive finished',
  }),
  '# An upload works once: it replaces the bootstrap contract that accepts uploads.',
  evdevkit(
    network,
    ['deploy', 'bundle/bundle.zip', variable('INSTANCE_DOMAIN'), variable('INSTANCE_USER_PORT')],
    { success: 'Contract bundle uploaded!' },
  ),
];

export const recordLease = (host: Word, log: string, redirect: '>' | '>>'): string =>
  sh`printf '%s:%s\n' ${host} ${leaseField('name', log)} ${{ raw: redirect }} instances.txt`;

export const extendLater = ({ network, moments }: DeployRequest): string[] => [
  '# Before the lease ends, extend it. This spends again; mode "extend" gives checked steps.',
  sh`# EV_NETWORK=${network} evdevkit extend instances.txt -m ${moments}`,
];

export function spendingNotes({ network, moments }: DeployRequest): string[] {
  return [
    network === 'mainnet'
      ? 'This spends real EVR and XAH on mainnet.'
      : 'This is for testnet, whose availability is unconfirmed and where mainnet hosts (those of recommend_hosts) do not exist. Pass network "mainnet" to go live.',
    'Run the steps in one bash, in order, and stop at the first that fails (or save them and use bash -e). evdevkit exits 0 on failure, so each step judges it by its output.',
    `You pay for ${moments} moment(s) of one hour. Unused time is not refunded, and expiry destroys an instance with its state. estimate_lease_cost gives the price.`,
  ];
}
