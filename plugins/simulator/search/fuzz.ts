import { z } from '../../../core/index.js';
import type { ClusterOptions, FuzzOptions, SimulateOptions } from '../cluster/types.js';
import { isGap, judge, verdictOf } from '../cluster/verdict.js';
import { findUnreached } from '../coverage/flagged.js';
import { DEFAULT_SEARCH_SECONDS } from '../limits.js';
import { openFolder } from '../project/project.js';
import type { Problem, Report } from '../report.js';
import { definedIn, runScenario, setupOf } from '../run-scenario.js';
import { loadScenario } from '../scenario/load.js';
import { parse } from '../scenario/parse.js';
import type { Scenario } from '../scenario/schema.js';
import { Clusters } from './clusters.js';
import { isDecisive, type Replay, type Replayer } from './findings.js';
import type { Player } from './player.js';
import { describeFaults, roundsOf } from './scenarios.js';
import { searchFields, type FuzzReport } from './schema.js';
import { Search } from './search.js';

const PROGRESS_MS = 250;
const SHORT_SEARCH = { runs: 1000, seconds: 10 };

/** A search's verdict, with the rounds that were run on processes for it. */
interface Outcome {
  result: FuzzReport;
  replay: Replay;
}

function replayer(options: ClusterOptions, clusters: Clusters, seed: number): Replayer {
  return async (rounds, nodes) => {
    const setup = setupOf({ ...options, protocol: clusters.protocol });
    const scenario: Scenario = { ...setup, nodes, seed, rounds };
    return {
      scenario,
      report: await runScenario({ ...options, ...scenario, executor: 'process' }),
    };
  };
}

/** When nothing was found: whether that is worth the word `agreed`. */
async function weigh(
  search: Search,
  { engine }: Player,
  tour: Report,
  { checker }: FuzzOptions,
): Promise<Pick<Report, 'verdict' | 'summary' | 'problems'>> {
  const { tally, unconfirmed } = search;
  const findings = await checker?.(tour.entry);
  const doubts: Omit<Problem, 'round'>[] = [
    ...[tally.evidence.findGap() ?? []].flat(),
    ...findUnreached(findings ?? [], engine, tally.coverage),
  ];
  if (unconfirmed.some(({ verdict }) => verdict === 'diverged')) {
    const message =
      'Nodes differed during the search, and agreed when it was replayed on processes.';
    doubts.push({ kind: 'untested', message });
  }
  const problems = [
    ...tour.problems.filter((problem) => verdictOf(problem) && !isGap(problem)),
    ...doubts.map((doubt) => ({ ...doubt, round: 0 })),
    ...tally.throws,
  ];
  const run = {
    ledgers: tally.ledgers,
    coverage: tally.coverage.report(),
    isChecked: findings !== undefined,
  };
  return { ...judge({ problems, divergences: [], ...run }), problems };
}

function caveats(search: Search, found: Replay | undefined, { engine }: Player): string[] {
  const faults = describeFaults(found?.scenario.rounds ?? []);
  const size = engine.nodes.length;
  return [
    faults.length > 0 &&
      `It takes a fault that a cluster of ${found?.report.nodes} should survive: ${faults.join(', and ')}.`,
    !found &&
      search.hasSkippedOutages &&
      `A node that is down was not tried, since that stops any cluster of ${size}.`,
  ].filter((text) => text !== false);
}

async function search(
  given: FuzzOptions,
  own: Partial<Scenario>,
  triesFaults: boolean,
): Promise<Outcome> {
  const {
    seconds: givenSeconds,
    runs = Infinity,
    lcov,
    checker,
    onProgress,
    workers,
    ...rest
  } = given;
  const seconds = givenSeconds ?? (runs === Infinity ? DEFAULT_SEARCH_SECONDS : Infinity);
  const startedAt = performance.now();
  const options = { ...setupOf(own), ...definedIn(rest) };
  const clusters = new Clusters(options, workers);
  try {
    const player = await clusters.open();
    const { engine } = player;
    const replay = replayer(options, clusters, engine.seed);
    const limits = { runs, deadline: startedAt + seconds * 1000, triesFaults };
    const running = new Search(player, clusters, replay, limits);
    const { tally } = running;
    let toldAt = startedAt;
    const confirmed = await running.run(own.rounds ?? [], () => {
      if (!onProgress || performance.now() - toldAt < PROGRESS_MS) return;
      toldAt = performance.now();
      const elapsed = (toldAt - startedAt) / 1000;
      const secondsLeft = Math.max(0, Math.min(seconds, (elapsed * runs) / running.runs) - elapsed);
      onProgress({
        runs: running.runs,
        ledgers: tally.ledgers,
        coverage: tally.coverage.report(),
        seconds: elapsed,
        secondsLeft,
      });
    });

    const last =
      confirmed ?? (await replay(roundsOf(tally.tour, running.values), engine.nodes.length));
    const found = confirmed ?? (isDecisive(last.report) ? last : undefined);
    const { report } = last;
    const isThrow = ({ file, line }: Problem): boolean =>
      report.problems.some((each) => each.file === file && each.line === line);
    const { verdict, summary, problems } = found
      ? {
          ...report,
          problems: [...report.problems, ...tally.throws.filter((each) => !isThrow(each))],
        }
      : await weigh(running, player, report, { checker });
    const { nodes, threshold, seed, entry, unread, divergence, violation, invariants } = report;
    const result = definedIn({
      verdict,
      summary: [summary, ...caveats(running, found, player)].join(' '),
      ...{ nodes, threshold, seed, entry, unread, divergence, violation, invariants, problems },
      executor: engine.executor.kind,
      fallback: engine.executor.fallback,
      coverage: tally.coverage.report(),
      scenario:
        found?.scenario ??
        (verdict === report.verdict && verdict === 'failed' ? last.scenario : undefined),
      ledgers: tally.ledgers,
      runs: running.runs,
      commands: tally.commands,
      lcov: lcov ? tally.coverage.lcov() : undefined,
    });
    return { result, replay: last };
  } catch (error) {
    // Closing ends the invariants' process too, which is not what went wrong.
    given.signal?.throwIfAborted();
    throw error;
  } finally {
    await clusters.close();
  }
}

export async function fuzz({
  dir,
  files,
  folder: open,
  ...given
}: FuzzOptions): Promise<FuzzReport> {
  const { entry, nodes, seed, seconds, runs, lcov } = given;
  const checked = parse(
    z.object(searchFields),
    { entry, nodes, seed, seconds, runs, lcov },
    'The search',
  );
  const folder = await openFolder({ dir, files, folder: open });
  const { scenario = {}, file } = await loadScenario({ folder, entry });
  const { result } = await search({ ...given, ...checked, folder }, scenario, true);
  return definedIn({ ...result, scenarioFile: file });
}

/** What `simulate` does with no scenario. It tries no faults, which a scenario would have to ask for. */
export async function searchBriefly({
  onStart,
  onRound,
  ...options
}: SimulateOptions): Promise<Report> {
  const { result, replay } = await search({ ...options, ...SHORT_SEARCH }, {}, false);
  const { verdict, summary, problems, coverage, scenario, runs, ledgers } = result;
  const report = { ...replay.report, verdict, summary, problems, coverage };
  onStart?.({ rounds: report.rounds.length, report });
  for (const round of report.rounds) onRound?.(round);
  return { ...report, search: definedIn({ runs, ledgers, scenario }) };
}
