import type { ErrorEntry } from '../extension-point.js';

/** hpcore: voting, sync and peers. */
export const CONSENSUS: readonly ErrorEntry[] = [
  {
    id: 'not-enough-peers',
    kind: 'symptom',
    match: ['Not enough peers proposing', 'Not enough stage 3 proposals'],
    cause:
      'Fewer UNL nodes are voting than the threshold needs: some are down, still starting, expired or unreachable. This is about missing nodes, not about non-determinism.',
    fix: 'It is normal for a few rounds at start. If it lasts, check that each node runs, that its lease is alive, that peer ports are open, and that the UNL lists only live nodes.',
    clearedBy: 'Ledger created',
  },
  {
    id: 'fork',
    match: ['Cannot close ledger', 'Possible fork condition'],
    cause:
      'The nodes voted for different results, and none had enough votes. Most often the contract is non-deterministic, so its state or outputs differ between nodes.',
    fix: 'Run check_determinism, and remove clock, random, network and node-specific values from state and outputs. A forked ledger does not heal: deploy again.',
    clearedBy: 'Ledger created',
  },
  {
    id: 'shard-fork',
    match: [
      'No consensus on last shard hash. Possible fork condition',
      'No consensus on last shard hash',
    ],
    cause:
      'The nodes hold different ledger histories, and no history has enough votes. They have forked, or were started as separate clusters.',
    fix: 'Remove any non-determinism (check_determinism), and check that all nodes share one contract id and UNL. Then start a fresh cluster.',
    clearedBy: 'Ledger created',
  },
  {
    id: 'output-mismatch',
    match: ["Consensus output hash didn't match"],
    cause:
      "This node's contract gave other outputs than the majority's, so the outputs depend on something that differs between nodes.",
    fix: 'Keep clock, random and host data out of outputs (use ctx.timestamp), and await each send. check_determinism finds the source.',
  },
  {
    id: 'behind-consensus',
    kind: 'symptom',
    match: ['We are not on the consensus ledger', 'must request history from a peer'],
    cause:
      'This node is behind the others or has diverged from them, and is fetching the agreed ledger.',
    fix: 'It is normal for a node that has just joined or restarted. If it keeps happening, look for non-determinism or a host that is too slow for the roundtime.',
    clearedBy: 'Ledger created',
  },
  {
    id: 'state-sync',
    kind: 'symptom',
    match: [/Hpfs \w{1,12} sync: Target (?:added|updated)/i],
    cause: "This node's files differ from the agreed ones, and it is copying them from peers.",
    fix: 'It is normal after joining. If it happens whenever inputs are processed, the contract writes node-dependent state: run check_determinism.',
    clearedBy: 'Achieved target',
  },
  {
    id: 'sync-abandoned',
    match: [
      'All targets abandoned due to resubmission threshold',
      'Resubmission threshold exceeded',
    ],
    cause:
      'This node asked its peers for the agreed state or log again and again, got no usable answer, and gave up for now.',
    fix: 'Check that it is connected to peers that are in sync. A node with history "full" needs a peer that has full history too.',
  },
  {
    id: 'sync-mismatch',
    kind: 'symptom',
    match: [/Skipping mismatched (?:fs entries|hashmap|block) response/i],
    cause:
      'A peer sent state that does not have the hash being synced, usually because its state moved on or differs.',
    fix: 'A few are harmless. If sync never ends, look for non-determinism, or for a large state that changes every round.',
  },
  {
    id: 'sync-failed',
    match: [
      'Hash check error',
      'Failed to locate target matching',
      'Error detecting forked position',
      'Error persisting hpfs log responses',
      'Error truncating hpfs log file',
      'worker due to error in target check',
      'Hpfs log sync: error',
    ],
    cause: 'The node could not apply the state or history that it was fetching from its peers.',
    fix: 'Check its free disk and restart it. If that fails, replace the node, so that it syncs from nothing.',
  },
  {
    id: 'missing-input',
    match: ["Input required but wasn't in our candidate inputs map"],
    cause:
      'The cluster agreed on a user input that this node never received, so it will compute another state and have to resync.',
    fix: "Raise consensus.roundtime or send smaller inputs, so that they reach every node in time, and check this node's peer links.",
  },
  {
    id: 'missed-stage',
    match: [/Missed stage \d+ window/i],
    cause:
      'The node was too late for a consensus stage: the contract or the host is too slow for the roundtime, or the clock is off.',
    fix: "Raise consensus.roundtime, shorten the contract's work per round, and keep the host's clock in sync.",
    clearedBy: 'Ledger created',
  },
  {
    id: 'time-config',
    kind: 'symptom',
    match: ['New time config detected'],
    cause:
      'Most peers use another roundtime or stage_slice than this node, which has now adopted theirs.',
    fix: 'Nothing, if you changed the timing. Otherwise give all nodes the same consensus settings.',
  },
  {
    id: 'weakly-connected',
    kind: 'symptom',
    match: ['Became weakly connected'],
    cause:
      'The node is connected to fewer than 70% of its peers, and relies on others to forward messages.',
    fix: 'Replace dead nodes, open the peer ports, and do not put two nodes on one host.',
    clearedBy: 'No longer weakly connected',
  },
  {
    id: 'peer-removed',
    kind: 'symptom',
    match: ['from known peer list due to unavailability'],
    cause:
      'A peer did not answer repeated attempts to connect, and was dropped from the known peers.',
    fix: "Check that node's lease, domain and peer port. If it is gone for good, take it out of the UNL too.",
  },
  {
    id: 'peer-contract-mismatch',
    match: ['Contract id mismatch', 'suppressed us'],
    cause: 'A peer runs a contract with another id, so the connection was dropped.',
    fix: 'Give every node of the cluster one contract id (-c when acquiring), and remove stale addresses from known_peers.',
  },
  {
    id: 'not-in-unl',
    match: ['Not in UNL', 'rejected due to trust failure'],
    cause:
      "A proposal or NPL message came from a node that is not in this node's UNL, and was ignored.",
    fix: 'If that node should vote, add its public key to contract.unl on all nodes. Otherwise this is harmless.',
  },
  {
    id: 'observer-mode',
    kind: 'symptom',
    match: ['Switched to OBSERVER mode'],
    cause: 'The node has stopped voting, because it is out of sync or is not in the UNL.',
    fix: 'Wait for it to sync. If it stays an observer, check node.role and that its key is in contract.unl.',
    clearedBy: 'Switched back to VALIDATOR mode',
  },
  {
    id: 'peer-handshake',
    match: [
      'Peer challenge response',
      'Pubkey violation',
      'Bad peer message',
      'Received invalid peer message type',
    ],
    cause:
      'A peer failed the handshake or sent a message that this node cannot read: its keys are wrong or duplicated, or it runs another HotPocket version.',
    fix: 'Run one HotPocket version everywhere, give each node its own keys, and check that known_peers names peer ports, not user ports.',
  },
  {
    id: 'peer-unreachable',
    kind: 'symptom',
    match: [
      'Outbound connection hpws error',
      'timeout waiting for hpws connect message',
      'Unable to connect, errno',
      "ABEND: can't connect",
      'No peers to random send',
    ],
    cause: 'The node could not open a connection to a peer.',
    fix: 'Check the domain and peer port in known_peers, that the peer runs, and its firewall. Two instances on one host often cannot reach each other.',
  },
  {
    id: 'peer-visa',
    match: [
      'Visa rejected',
      'Visa response not received',
      "Didn't receive the challenge",
      "challenge didn't receive from the server",
      'could not receive the challenge',
      'could not receive the visa response',
      'Init request rejected',
      'client connection not approved',
      'Invalid visa',
      'visa message',
      'visa id',
    ],
    cause:
      'The UDP exchange (the visa) that comes before a peer connection failed: UDP is blocked, the peer is down, or it has another contract id, version or clock.',
    fix: 'Open the peer port for UDP as well as TCP, and use one contract id and HotPocket version on all nodes.',
  },
  {
    id: 'banned',
    match: [
      /Banning \S{1,64} for \d+s/i,
      'Reported violation',
      'threshold exceeded. (type',
      'Skipping connecting to banned peer',
    ],
    cause:
      'A client or peer went over a limit on bytes or bad messages. It is disconnected, and after repeated violations its address is banned for 10 minutes.',
    fix: 'Send less or fix the malformed messages, or raise the max_* limits under user or mesh in the config. Wait for the ban to end.',
  },
  {
    id: 'connection-limit',
    match: [
      'Maximum user count reached',
      'Maximum user capacity reached',
      'Max peer connection cap reached',
      'Maximum peer count reached',
    ],
    cause: 'The node has as many connections as it allows, and refused another.',
    fix: 'Close idle connections, spread clients over the nodes, or raise max_connections under user or mesh.',
  },
  {
    id: 'queue-full',
    match: [
      'Failed to enqueue read request',
      'Failed to enqueue comm msg',
      'NPL message from self enqueue failure',
      'Maximum proposal count reached',
    ],
    cause:
      'Messages arrive faster than the node handles them, so its queue is full and one was dropped.',
    fix: 'Slow the sender down and retry. For read requests, make the contract quicker or raise user.concurrent_read_requests.',
  },
  {
    id: 'npl-dropped',
    match: ['NPL message dropped', 'Trying to add irrelevant NPL'],
    cause:
      'An NPL message arrived while this node was not executing the same ledger, and was dropped.',
    fix: 'Send early in the round and wait with a timeout. Write the vote so that it is safe when messages are lost.',
  },
  {
    id: 'consensus-stopped',
    kind: 'symptom',
    match: [
      'Consensus thread exited due to an error',
      'Error occured when closing ledger',
      'Consensus contract execution failed',
      'Contract execution for read request failed',
    ],
    cause: 'The node could not run the contract or store the ledger.',
    fix: 'The cause is in the lines just above this one. Fix that, then restart the node.',
  },
  {
    id: 'consensus-stall',
    kind: 'fallback',
    match: [
      /consensus (?:\w{1,12} ){0,3}(?:stall|stuck|halt|fail|lost|not reached)\w{0,4}|\b(?:no|lost|without) consensus|ledgers? (?:\w{1,12} ){0,2}(?:stall|stuck|not (?:clos|advanc|progress))\w{0,4}|nodes (?:disagree|diverged?)|state (?:hash )?mismatch/i,
      'out of sync',
    ],
    cause:
      'The cluster has stopped agreeing. Either too few nodes are voting, or the contract is non-deterministic.',
    fix: 'Read a node\'s log: "Not enough peers" means missing nodes, and "Possible fork condition" means that they disagree (run check_determinism).',
  },
];
