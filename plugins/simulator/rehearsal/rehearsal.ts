// New code on an exported state: where the cluster starts, and what its first ledger shows.
import { clip, isRecord, safePath } from '../../../core/index.js';
import { LAUNCHER_MARK } from '../../hotpocket/index.js';
import type { Engine, Snapshot } from '../cluster/engine.js';
import { isThrow } from '../cluster/evidence.js';
import type { Doubt, Gaps, Ledger } from '../invariants/invariants.js';
import type { Problem, RehearsalReport, RoundReport } from '../report.js';
import { fileEntry, STATE, withFiles, type Tree } from '../runtime/tree.js';
import type { Round } from '../scenario/schema.js';
import { filesOf, type ExportedState } from './exported-state.js';

/** With these, a project on the runtime answers every input while it cannot open its state. */
const HALTS = ['state-unreadable', 'bad-config', 'bad-contract'];
const CHECK = 'release.check';

export interface Review {
  report: RehearsalReport;
  problems: Problem[];
  /** For the summary. */
  sentences: string[];
}

export interface Seen {
  rounds: readonly RoundReport[];
  problems: readonly Problem[];
  /** Undefined if the project has no invariants. */
  doubts: readonly Doubt[] | undefined;
}

type Reply = Record<string, unknown>;

const repliesIn = (round: RoundReport | undefined): Reply[] =>
  (round?.outputs ?? []).map(({ data }) => data).filter(isRecord);

function describeDoubts(doubts: readonly Doubt[]): string[] {
  return [...new Set(doubts.map(({ lacks }) => lacks))].map((lacks) => {
    const names = doubts.filter((each) => each.lacks === lacks).map(({ invariant }) => invariant);
    return `Not judged, since the export has no ${lacks}: ${names.join(', ')}.`;
  });
}

export class Rehearsal {
  readonly start: Snapshot;
  /** Without one in the export, an empty ledger stands for all that came before. */
  readonly history: Ledger[];
  readonly gaps: Gaps;
  /** It migrates the state, and does nothing else. */
  readonly firstRound: Round;

  constructor(
    private readonly exported: ExportedState,
    { genesis, project, nodes }: Engine,
  ) {
    const { contractId, ledger: seqNo, timestamp, dev } = exported;
    const { modules } = project.model;
    const data = filesOf(exported)
      .filter(([name]) => !modules.has(project.pathOf(name)))
      .map(([name, bytes]) => [`${STATE}/${safePath(name)}`, fileEntry(bytes)] as const);
    const trees = genesis.trees.map((tree) => withFiles(tree, data));
    const { world } = genesis;
    const remembering = Object.keys(world.views());
    const kept = Object.entries(dev?.services ?? {}).filter(([name]) => remembering.includes(name));
    this.start = {
      chain: { ...genesis.chain, contractId, seqNo, timestamp },
      trees,
      world: world.restored({ ...world.state, services: Object.fromEntries(kept) }),
      backup: { seqNo, tree: trees[0] as Tree },
    };

    const past = dev?.history ?? [{ ledger: seqNo, inputs: [], outputs: [] }];
    // Ids below zero are none of those that new ledgers get.
    this.history = past.map((each, index) => ({
      id: -1 - index,
      text: JSON.stringify(each),
      seqNo: each.ledger,
    }));
    const services = remembering.filter((name) => !Object.hasOwn(dev?.services ?? {}, name));
    this.gaps = { history: !dev, services };

    const hasLauncher = [...project.files.values()].some(({ content }) =>
      content.includes(LAUNCHER_MARK),
    );
    const user = nodes[0]?.host.publicKey ?? '';
    // The second opens a database, which an idle ledger leaves alone.
    const inputs = [CHECK, 'whoami'].map((cmd) => ({ user, data: { cmd } }));
    this.firstRound = { name: 'the migration', ...(hasLauncher && { inputs }) };
  }

  review(seen: Seen): Review {
    const { ledger } = this.exported;
    const { rounds, doubts } = seen;
    const trial = repliesIn(rounds[0]).find(({ cmd, trial }) => cmd === CHECK && trial);
    const failure = this.failureIn(seen, trial);
    const hasBroken = ['diverged', 'hung', 'failed'].includes(rounds[0]?.status ?? '');
    const migration = failure || hasBroken ? 'failed' : trial ? 'passed' : 'unchecked';
    const unsure = (doubts ?? []).flatMap(({ invariant, lacks, message }): Problem[] => {
      if (message === undefined) return [];
      const why = `${invariant} does not hold, but it reads ${lacks}, which the export lacks`;
      const advice = 'Compare read with readBefore in its place, or export from dev.';
      const text = `${why}, so that proves nothing: ${message.replace(/\.?$/, '.')} ${advice}`;
      return [{ kind: 'unjudged', round: 0, message: text }];
    });
    const sentences = [
      `It began on the state of ledger ${ledger}${migration === 'passed' ? ', which migrated' : ''}.`,
      ...(migration === 'unchecked'
        ? ['The code has no launcher to try a migration, so only errors were looked for.']
        : []),
      ...(doubts ? describeDoubts(doubts) : ['It has no invariants.js, so a loss would not show.']),
    ];
    const unjudged = doubts?.map(({ invariant }) => invariant) ?? [];
    return {
      report: { ledger, migration, unjudged },
      problems: failure ? [failure] : unsure,
      sentences: migration === 'failed' ? [] : sentences,
    };
  }

  private failureIn({ rounds, problems }: Seen, trial: Reply | undefined): Problem | undefined {
    const failed = (message: string, from: Partial<Omit<Problem, 'nodes'>> = {}): Problem => {
      const { round = 1, file, line } = from;
      return { kind: 'migration', round, message, ...(file !== undefined && { file, line }) };
    };
    // Without a trial, a migration may wait for the first input, so every round counts.
    const isEarly = ({ round }: { round: number }): boolean => !trial || round === 1;
    const thrown = problems.filter(isEarly).find(isThrow);
    const obstacle = this.exported.isUpgradable ? trial?.obstacle : undefined;
    const refusal = trial?.ok === false ? trial : obstacle;
    if (isRecord(refusal)) {
      const logged = /^The trial failed: (.*)/m.exec(rounds[0]?.logs?.[0]?.text ?? '')?.[1];
      const words = [refusal.error, logged && clip(logged, 300)].filter(Boolean).join(' ');
      return failed(`The switch would fail (${String(refusal.code)}). ${words}`, thrown);
    }
    if (thrown) return failed(`It threw on the exported state: ${thrown.message}`, thrown);
    for (const round of rounds.filter(isEarly)) {
      const halt = repliesIn(round).find(({ code }) => HALTS.includes(String(code)));
      if (halt) return failed(`It refuses the exported state: ${String(halt.error)}`, round);
    }
    return undefined;
  }
}
