import { KernelError } from '../../../core/index.js';
import { hasOneFreeSlot, type PlannedHost } from '../plan-schema.js';
import { DEFAULT_THRESHOLD, failuresSurvived } from '../../hotpocket/index.js';
import type { DeployRequest } from '../tools/generate-deploy-commands.js';
import * as kit from './evdevkit.js';
import { sh, variable, type Word } from './shell.js';

const INIT_CONFIG = 'hp-init.json';
const NO_DISCOVERY = { peer_discovery: { enabled: false } };

// Run as `node -e SCRIPT override pubkey peer pubkey peer ...`; prints the cluster's override.
// The first key is left out, since `evdevkit bundle` adds it.
const ADD_NODES =
  'const [file, ...rest] = process.argv.slice(1); ' +
  'if (rest.includes("")) throw new Error("A lease log names no instance."); ' +
  'const config = JSON.parse(fs.readFileSync(file)); ' +
  'config.contract = { ...config.contract, unl: rest.slice(2).filter((_, i) => i % 2 === 0) }; ' +
  'config.mesh = { ...config.mesh, known_peers: rest.filter((_, i) => i % 2 === 1) }; ' +
  'console.log(JSON.stringify(config));';

const useInitConfig = `export EV_HP_INIT_CFG_PATH="$PWD/${INIT_CONFIG}"`;

function hostsFileSteps(hosts: readonly PlannedHost[], nodes: number): string[] {
  if (hosts.length > 0) {
    return [sh`printf '%s\n' ${hosts.map(({ address }) => address)} > hosts.txt`];
  }
  return [
    sh`# Write hosts.txt: ${nodes} different hosts, one address a line. recommend_hosts gives it.`,
    sh`test "$(head -n ${nodes} hosts.txt | grep '^r' | tr -d '\r' | sort -u | wc -l)" -eq ${nodes}`,
  ];
}

const hostOnLine = (line: number): Word => ({
  raw: sh`"$(sed -n ${`${line}p`} hosts.txt | tr -d '\r')"`,
});

function withClusterCreate(request: DeployRequest, nodes: number): kit.Sequence {
  const { network, moments, signers, script } = request;
  const oneSlotGuard = [
    '# The first host gets two nodes unless it has exactly one free slot. If this check fails,',
    '# put such a host first, or ask for method "one-per-host".',
    kit.evdevkit(network, ['hostinfo', '-h', hostOnLine(1)], {
      success: 'availableInstanceSlots: 1,',
    }),
  ];
  const args = [
    ...['cluster-create', nodes, 'dist', kit.NODE, 'hosts.txt', '-a', script, '-m', moments],
    ...(signers === undefined ? [] : ['--signer-count', signers]),
    '--recover',
  ];
  const listLeases = '/^ *host: / { host = $2 } /^ *name: / { print host ":" $2 }';
  return {
    steps: [
      sh`echo ${JSON.stringify({ mesh: NO_DISCOVERY })} > ${INIT_CONFIG}`,
      useInitConfig,
      ...(nodes > 1 ? oneSlotGuard : []),
      '# If this fails part-way, run the very same line again: --recover keeps what was leased.',
      kit.evdevkit(network, args, { success: 'node cluster!', log: 'cluster.log' }),
      sh`awk -F "'" ${listLeases} cluster.log > instances.txt`,
    ],
    notes: [
      'When a host fails, cluster-create may put a second node on another. Two nodes on one host may be unable to peer, and fail together: check that no host repeats in instances.txt.',
      "cluster-create's -e (EVR limit) is left out, since with fractional prices it does not stop the spend.",
      ...(signers === undefined
        ? []
        : [
            "--signer-count replaces the tenant account's signer list, and each signer's key can be read by its host. Keep a treasury on another account.",
          ]),
    ],
  };
}

/** Does what cluster-create does, but with the host of each node fixed. */
function onePerHost(request: DeployRequest, nodes: number): kit.Sequence {
  const leases = Array.from({ length: nodes }, (_, index) => ({
    host: hostOnLine(index + 1),
    log: `lease-${index + 1}.log`,
  }));
  const firstLog = 'lease-1.log';
  const acquisitions = leases.map(({ host, log }, index) => [
    kit.acquire(request, host, log, ['-c', variable('CONTRACT_ID')]),
    kit.recordLease(host, log, index === 0 ? '>' : '>>'),
  ]);
  const peerOf = (log: string): Word => ({
    raw: sh`${kit.leaseField('domain', log)}:${kit.leaseField('peer_port', log)}`,
  });
  // The others follow the first node until the upload makes them all voters.
  const consensus = { mode: 'public' };
  const leader = { contract: { consensus }, mesh: NO_DISCOVERY };
  const follower = {
    contract: { consensus, unl: ['%s'] },
    mesh: { ...NO_DISCOVERY, known_peers: ['%s'] },
  };
  const members = leases.flatMap(({ log }) => [kit.leaseField('pubkey', log), peerOf(log)]);
  return {
    steps: [
      `CONTRACT_ID="$(node -p 'crypto.randomUUID()')"`,
      sh`echo ${JSON.stringify(leader)} > ${INIT_CONFIG}`,
      useInitConfig,
      '# If a host fails, put another on its line of hosts.txt and repeat only that step.',
      ...acquisitions.slice(0, 1).flat(),
      ...kit.readLease(firstLog),
      sh`printf ${JSON.stringify(follower)} ${variable('INSTANCE_PUBKEY')} ${peerOf(firstLog)} > ${INIT_CONFIG}`,
      ...acquisitions.slice(1).flat(),
      '# Add every node to your settings, as a voter and as a peer.',
      sh`node -e ${ADD_NODES} ${kit.OVERRIDE} ${members} > hp-cluster.json`,
      'export EV_HP_OVERRIDE_CFG_PATH="$PWD/hp-cluster.json"',
      '# Give the nodes time to sync with the first.',
      'sleep 30',
      ...kit.bundleAndDeploy(request),
    ],
    notes: [
      'These steps do what evdevkit cluster-create does, but lease each host exactly once; cluster-create would put two nodes on the first.',
    ],
  };
}

function refuse(message: string, hint: string): never {
  throw new KernelError('INVALID_ARGUMENTS', message, { hint });
}

function orderHosts({ hosts = [] }: DeployRequest, nodes: number): PlannedHost[] {
  const distinct = [...new Map(hosts.map((host) => [host.address, host])).values()];
  if (hosts.length > 0 && distinct.length < nodes) {
    refuse(
      `${nodes} nodes need ${nodes} different hosts, and hosts names ${distinct.length}.`,
      'Two nodes on one host fail together. Get a set from recommend_hosts with cluster_size.',
    );
  }
  return [...new Set([...distinct.filter(hasOneFreeSlot).slice(0, 1), ...distinct])];
}

function chooseMethod({ method, signers }: DeployRequest, first?: PlannedHost): string {
  if (signers === undefined) {
    const wouldDouble = first?.availableInstances != null && !hasOneFreeSlot(first);
    return method ?? (wouldDouble ? 'one-per-host' : 'cluster-create');
  }
  if (method !== 'one-per-host') return 'cluster-create';
  return refuse('Only cluster-create can set up signers.', 'Leave out method or signers.');
}

export function toleranceNote(nodes: number): string {
  return (
    `${nodes} node(s) survive ${failuresSurvived(nodes, DEFAULT_THRESHOLD)} failure(s) at the ` +
    `default threshold of ${DEFAULT_THRESHOLD}, and ${failuresSurvived(nodes, 66)} at 66 ` +
    `(contract.consensus.threshold in ${kit.OVERRIDE}).`
  );
}

export function cluster(request: DeployRequest): kit.Sequence {
  const nodes = request.nodes ?? (new Set(request.hosts?.map(({ address }) => address)).size || 3);
  if ((request.signers ?? 0) > nodes) {
    refuse(`${request.signers} signers do not fit on ${nodes} nodes.`, 'A node holds one key.');
  }
  const hosts = orderHosts(request, nodes);
  const lease = chooseMethod(request, hosts[0]) === 'one-per-host' ? onePerHost : withClusterCreate;
  const { steps, notes } = lease(request, nodes);
  return {
    steps: [
      ...kit.projectSetup(request),
      ...hostsFileSteps(hosts, nodes),
      ...steps,
      ...kit.extendLater(request),
    ],
    notes: [...kit.spendingNotes(request), toleranceNote(nodes), ...notes],
  };
}
