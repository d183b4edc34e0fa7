// The likely causes of what was seen, each with its fix.
import { count } from '../../../web/format/text.js';
import type { ClusterQuorum, NodeReport, Problem } from '../tools/inspect-cluster.js';
import type { Watch } from './watch.js';
import { groupsOf, type WatchedNode } from './watched-node.js';
import { inSeconds, urlsOf } from './words.js';

/** A status lists no more peers than this. */
const MAX_PEERS_LISTED = 16;
const FIND_THE_FORK = 'Run check_determinism and fuzz_contract on the deployed code';

export interface Findings {
  watched: Watch;
  closing?: boolean;
  nodes: readonly NodeReport[];
  live: readonly WatchedNode[];
  tip: number;
  unl: readonly string[];
  quorum: ClusterQuorum;
}

type Advice = [id: string, cause: string, fix: string];

const BY_STATE: Partial<Record<NodeReport['state'], Advice>> = {
  forked: [
    'fork',
    'Another ledger than the others hold under the same number. The contract is not deterministic, or the nodes were started as separate clusters',
    `${FIND_THE_FORK}. A few such nodes can be replaced. If no history has enough votes, the ledger does not heal: deploy again.`,
  ],
  down: [
    'node-down',
    'No answer. The lease may have ended, the host may be down, or the node may have banned this address for 10 minutes',
    'Check the URL, the lease with list_leases and the host with host_diagnostics. An ended lease cannot be renewed: replace the node, and take its key out of the UNL.',
  ],
  refused: [
    'node-refused',
    'A HotPocket node answers, and could not be read',
    'If it is full, close idle clients or spread them over the nodes. Do not keep trying: the sixth such connection in 10 minutes bans your address.',
  ],
  'not-hotpocket': [
    'not-hotpocket',
    'Something answers that is no HotPocket user port',
    "Give the instance's user_port with wss://, and not its peer port or the host's own.",
  ],
  behind: [
    'node-behind',
    'Behind the others, and so not voting. It has restarted, its host is too slow for the round time, or its state keeps differing',
    'Look again in a minute. If it has not caught up, give its log to explain_error, and raise consensus.roundtime or replace the node.',
  ],
  'out-of-sync': [
    'out-of-sync',
    'Not voting with the others. With desync its state differs from theirs, and with unreliable it hears too few of them',
    `It is normal for a few rounds after a start. If desync keeps coming back, the contract is not deterministic. If unreliable stays, check the peer ports.`,
  ],
  'other-contract': [
    'other-contract',
    'Of another contract, and not judged',
    'Inspect each cluster by itself. If they were meant to be one, acquire the nodes with one contract id.',
  ],
};

const about = (nodes: readonly { url: string }[], [id, cause, fix]: Advice): Problem[] =>
  nodes.length > 0 ? [{ id, cause: `${urlsOf(nodes)}: ${cause}.`, fix }] : [];

export const problemsOfUrls = (nodes: readonly NodeReport[]): Problem[] =>
  Object.entries(BY_STATE).flatMap(([state, advice]) =>
    about(
      nodes.filter((node) => node.state === state),
      advice,
    ),
  );

function whyStopped({ nodes, live, unl, quorum }: Findings): Problem {
  const says = (vote: string): boolean => live.some(({ status }) => status.voteStatus === vote);
  const isAnyAbsent = nodes.some(({ state }) => state === 'down' || state === 'behind');
  if (
    quorum.inStep < quorum.votesNeeded &&
    (isAnyAbsent || (quorum.notSeen > 0 && says('unreliable')))
  ) {
    return {
      id: 'too-few-votes',
      cause: `A ledger needs ${quorum.votesNeeded} of ${unl.length} votes, and only ${quorum.inStep} could be seen on the last ledger.`,
      fix: 'Bring the missing nodes back, and extend the other leases meanwhile. Only a ledger can change the UNL, so if they are gone for good, deploy again, on five nodes or more.',
    };
  }
  if (says('desync')) {
    return {
      id: 'state-differs',
      cause:
        'The nodes do not agree on the result of the last round. Most often the contract is not deterministic.',
      fix: `${FIND_THE_FORK}, mend it, and deploy again.`,
    };
  }
  if (live.every(({ isSynced }) => isSynced)) {
    return {
      id: 'round-not-ending',
      cause:
        'The nodes report no fault. The contract may hang or run very long, or their results may differ so that none has enough votes.',
      fix: "Run check_contract_api, which finds what keeps a contract from exiting, and check_determinism. Give a node's log to explain_error. If this is `dev`, it may be paused.",
    };
  }
  return {
    id: 'votes-not-arriving',
    cause:
      'The nodes run, and do not get enough matching votes. They are still starting, cannot reach each other, or have forked.',
    fix: 'Open the peer ports for TCP and UDP, and check known_peers and the clocks. In a log, "Not enough peers" means missing votes, and "Possible fork condition" that they differ.',
  };
}

function whyUnknown({ watched, unl, quorum }: Findings): Problem {
  if (watched.isMoving) {
    return {
      id: 'minority-moves',
      cause:
        'Most nodes stand still, while a few report new ledgers. Those may run as a cluster of their own.',
      fix: "Compare the nodes' contract.unl and consensus.threshold, and give their logs to explain_error.",
    };
  }
  if (watched.isMoving === false) {
    return {
      id: 'too-few-seen',
      cause: `The nodes that were seen stand still. The ${quorum.notSeen} other members of the UNL of ${unl.length} could be going on without them.`,
      fix: 'Give the URL of every node.',
    };
  }
  return {
    id: 'watched-too-briefly',
    cause: `No ledger closed for ${inSeconds(watched.silenceMs)}. With a ledger due every ${inSeconds(watched.paceMs)}, it takes ${inSeconds(watched.neededMs)} to tell slow from stopped.`,
    fix: 'Watch for more seconds, or look again later and compare the ledger numbers.',
  };
}

/** The nodes that were seen are the only witnesses of those that were not. */
function ofUnseenMembers({ nodes, live, unl, quorum }: Findings): Problem[] {
  const fix = 'Give the URL of every node.';
  if (quorum.notSeen === unl.length)
    return [{ id: 'no-member-seen', cause: 'No node that answered is in the UNL.', fix }];
  const unread = nodes.filter(({ state }) => ['down', 'refused', 'not-hotpocket'].includes(state));
  const peers = Math.max(...live.map(({ status }) => status.peers ?? Infinity));
  const expected = Math.min(unl.length - 1 - unread.length, MAX_PEERS_LISTED);
  if (quorum.notSeen <= unread.length || peers >= expected) return [];
  const cause = `No node lists more than ${count(peers, 'peer')}, in a UNL of ${unl.length}. A member whose URL was not given may be down.`;
  return [{ id: 'few-peers', cause, fix }];
}

function ofSettings({ live, tip }: Findings): Problem[] {
  const atTip = live.filter(({ ledger }) => ledger === tip);
  return [
    ...about(
      groupsOf(atTip, ({ status }) => status.currentUnl.join())
        .slice(1)
        .flat(),
      [
        'unl-differs',
        'On the same ledger as the others, with another UNL',
        'It passes within a round if the UNL has just changed. Otherwise give all nodes the same contract.unl.',
      ],
    ),
    ...about(
      live.filter(({ status }) => !status.contractExecutionEnabled),
      [
        'not-executing',
        'Set not to run the contract',
        'Set contract.execute to true in its hp.cfg.',
      ],
    ),
    ...about(
      live.filter(({ status }) => status.weaklyConnected),
      [
        'weakly-connected',
        'Connected to fewer than 70% of its peers',
        'Replace dead nodes, open the peer ports, and do not put two nodes on one host.',
      ],
    ),
  ];
}

export function findProblems(findings: Findings): Problem[] {
  const { closing, nodes } = findings;
  const isExplained = closing === true || nodes.some(({ state }) => state === 'forked');
  const overall = isExplained ? undefined : (closing === false ? whyStopped : whyUnknown)(findings);
  return [
    ...(overall ? [overall] : []),
    ...problemsOfUrls(nodes),
    ...ofUnseenMembers(findings),
    ...ofSettings(findings),
  ];
}
