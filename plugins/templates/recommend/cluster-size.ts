import { DEFAULT_THRESHOLD, failuresSurvived, votesNeeded } from '../../hotpocket/index.js';
import { findPhrases, mentions } from './phrases.js';
import type { Word } from './words.js';

const LOWER_THRESHOLD = 66;
const MAX_NODES = 64;
const MAX_FAILURES = 12;
const TRIAL_NODES = 3;

const NODE = 'node|host|server|machine|validator';
const FAILURE_PHRASES = [
  `survive|tolerate|withstand|lose|losing|despite ... # ... ${NODE}|failure|fault|outage|crash`,
  `# ${NODE} ... fail|failure|down|offline|crash|die|disappear`,
];
const SIZE_PHRASES = [`# ${NODE}`, `cluster of #`];
const TRIAL_PHRASES = [
  'prototype|demo|hackathon|tutorial|toy|poc',
  'proof of concept',
  'hello world',
  'to learn|experiment',
];

export interface ClusterSize {
  nodeCount: number;
  faultsTolerated: number;
  advice: string;
}

function fewestNodes(failures: number, threshold: number): number {
  let nodes = 1;
  while (failuresSurvived(nodes, threshold) < failures) nodes++;
  return nodes;
}

function numberIn(phrases: string[], sentences: Word[][], max: number): number | undefined {
  return findPhrases(phrases, sentences)
    .flat()
    .map(({ number }) => number ?? 0)
    .find((number) => number >= 1 && number <= max);
}

/** The size that the description asks for, or else the smallest that survives a failure. */
export function sizeCluster(sentences: Word[][], mustStayUp: boolean): ClusterSize {
  const asked = numberIn(FAILURE_PHRASES, sentences, MAX_FAILURES);
  const stated = asked ? undefined : numberIn(SIZE_PHRASES, sentences, MAX_NODES);
  const isTrial = !asked && !mustStayUp && mentions(TRIAL_PHRASES, sentences);
  const failures = asked ?? 1;
  const safeCount = fewestNodes(failures, DEFAULT_THRESHOLD);
  const nodeCount = stated ?? (isTrial ? TRIAL_NODES : safeCount);
  const votes = votesNeeded(nodeCount, DEFAULT_THRESHOLD);
  const faultsTolerated = nodeCount - votes;

  const advice = [
    `${nodeCount} ${nodeCount === 1 ? 'node' : 'nodes, each on its own host'}.`,
    `At the default threshold of ${DEFAULT_THRESHOLD}%, ${votes} of ${nodeCount} must agree,`,
    faultsTolerated === 0
      ? `so none may fail: use ${safeCount} for anything that must stay up.`
      : `so ${faultsTolerated} may be down. Clusters of 3 or 4 survive no failure.`,
    `With the threshold at ${LOWER_THRESHOLD}%, ${fewestNodes(failures, LOWER_THRESHOLD)} nodes`,
    `survive ${failures} being down. To withstand ${failures} dishonest`,
    `${failures === 1 ? 'node' : 'nodes'} takes at least ${3 * failures + 1}.`,
  ].join(' ');
  return { nodeCount, faultsTolerated, advice };
}
