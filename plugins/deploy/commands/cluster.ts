import { KernelError } from '../../../core/index.js';
import { hasOneFreeSlot, type PlannedHost } from '../plan-schema.js';
import { DEFAULT_THRESHOLD, failuresSurvived } from '../../hotpocket/index.js';
import type { DeployRequest } from '../tools/generate-deploy-commands.js';
import { functionsOf } from './assets.js';
import * as kit from './evdevkit.js';
import { sh, variable, type Word } from './shell.js';

const MAX_ONE_BY_ONE = 30;

function hostsToLease(hosts: readonly PlannedHost[], nodes: number): [kit.Part, Word[]] {
  if (hosts.length > 0) return [{}, hosts.slice(0, nodes).map(({ address }) => address)];
  const steps = [
    `# Write hosts.txt: ${nodes} different hosts, one address a line. recommend_hosts gives it.`,
    sh`read_hosts ${nodes}`,
  ];
  const words = Array.from({ length: nodes }, (_, index) => variable(`HOSTS[${index}]`));
  return [{ functions: functionsOf('hosts-file.sh'), steps }, words];
}

function clusterCreate({ moments, signers, script }: DeployRequest, nodes: number): kit.Part {
  const records = (file: string): Word => ({ raw: `"\${RECORDS:?}/${file}"` });
  const args = [
    ...[nodes, 'dist', kit.NODE, records('hosts'), '-a', script],
    ...['-c', { raw: '"$(<"$RECORDS/id")"' }],
    // With signers it writes each node's life into the contract's cluster.json, so it must buy it.
    ...(signers === undefined ? ['-m', 1] : ['-m', moments, '--signer-count', signers]),
  ];
  return {
    functions: functionsOf('cluster-create.sh'),
    steps: [sh`create_cluster evdevkit cluster-create ${args}`],
    notes: [
      'When a host fails, cluster-create tries again, and may put a second node on another. Two nodes on one host may be unable to peer, and fail together: check that no host repeats in instances.txt. Method "one-per-host" never does either.',
      ...(signers === undefined
        ? []
        : [
            "--signer-count replaces the tenant account's signer list, and each signer's key can be read by its host. Keep a treasury on another account.",
            'A cluster with signers cannot be resumed. If cluster-create fails, its leases are recorded and the steps pay nothing more.',
          ]),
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
  const [hostsFile, words] = hostsToLease(hosts, nodes);
  const usesCreate = chooseMethod(request, hosts[0]) === 'cluster-create';
  const hasSigners = request.signers !== undefined;
  const kind = hasSigners ? 'signers' : nodes > 1 ? 'cluster' : 'single';
  const slow = `Leasing ${nodes} hosts one by one may take longer than the hour for which the first is paid. cluster-create leases them together.`;
  return kit.deployment(request, [
    hostsFile,
    kit.begin(request, kind, words),
    usesCreate ? clusterCreate(request, nodes) : {},
    hasSigners ? {} : kit.leaseAndUpload(request, words),
    { notes: [toleranceNote(nodes), ...(nodes > MAX_ONE_BY_ONE ? [slow] : [])] },
  ]);
}
