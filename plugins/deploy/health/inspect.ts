import { isPrivateServer, type CallContext, type Config } from '../../../core/index.js';
import type { ClusterReport, InspectRequest, NodeReport } from '../tools/inspect-cluster.js';
import type { Dialer, Dialled } from './dialer.js';
import { findForks } from './forks.js';
import { judge, unreachable } from './judge.js';
import { findTargets } from './targets.js';
import { watch } from './watch.js';
import { groupsOf, WatchedNode } from './watched-node.js';

interface Services extends CallContext {
  config: Config;
  settings: { allowPrivateNodes: boolean };
  dialer: Promise<Dialer>;
}

/** A URL that gave no node of the cluster. */
function describeStray({ link, first }: Dialled): NodeReport {
  const { target, failure, publicKey } = link;
  if (!first) return { url: target.url, state: 'down', ...failure };
  const detail = 'It runs a contract with another id, so it was not judged.';
  return { url: target.url, state: 'other-contract', detail, ledger: first.ledgerSeqNo, publicKey };
}

export async function inspect(
  { urls, threshold, seconds }: InspectRequest,
  services: Services,
): Promise<ClusterReport> {
  const { config, settings, signal } = services;
  const dialer = await services.dialer;
  const allowsPrivate = settings.allowPrivateNodes || (await isPrivateServer(config));
  const targets = await findTargets(urls, { resolve: dialer.resolve, allowsPrivate });

  return dialer.using(targets, signal, async (dialled) => {
    const answering = dialled.flatMap(({ link, first }) => (first ? link : []));
    const [members = []] = groupsOf(answering, ({ contractId }) => contractId);
    const entries = dialled.map((each) => {
      const { link, first } = each;
      return first && members.includes(link)
        ? new WatchedNode(link.target.url, link.publicKey as string, link, first)
        : describeStray(each);
    });
    const nodes = entries.filter((entry) => entry instanceof WatchedNode);
    if (nodes.length === 0) return unreachable(entries as NodeReport[]);
    const watched = await watch(nodes, seconds * 1000, services);
    const forks = await findForks(nodes.filter(({ isLive }) => isLive));
    return judge({ entries, watched, forks, threshold });
  });
}
