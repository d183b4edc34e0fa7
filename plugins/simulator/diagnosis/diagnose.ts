import { differences } from '../cluster/consensus.js';
import { nextSecond, SQL_RANDOM_TRIES } from '../cluster/second-look.js';
import type { Cause, Source } from '../report.js';
import { runAlone, type Executor } from '../runtime/executor.js';
import type { Job, Outcome, Site } from '../runtime/job.js';
import { combine } from '../runtime/tree.js';
import { HINTS } from './hints.js';
import type { Locator, Place } from './locator.js';
import {
  HARMLESS_PATH,
  LOG_LINE,
  OWN_PATH,
  PROCESS_ID,
  SQL_CLOCK,
  SQL_LOCAL_TIME,
  SQL_RANDOM,
  STACK_TRACE,
} from './patterns.js';

const MAX_LINES_TRIED = 16;
const MAX_PLACES = 8;
/** Sources that belong to the whole run, and so cannot be swapped at one line. */
const WHOLE_RUN: Source[] = ['npl-order', 'private-file', 'install-path'];
/** Where to look for a source that mattered, yet was read by no line of the contract. */
const UNSEEN_USES: Partial<Record<Source, RegExp>> = {
  'time-zone': SQL_LOCAL_TIME,
  host: PROCESS_ID,
};

interface Line {
  place: Place;
  sites: Site[];
}

const idOf = ({ file, line }: Place): string => `${file}:${line}`;

function partsDiffering(a: Outcome, b: Outcome): string[] {
  const { paths, users } = differences(a, b);
  return [...paths, ...users.map((index) => `user ${index}`)];
}

function toCauses(source: Source, places: Place[], confirmed: boolean): Cause[] {
  const distinct = [...new Map(places.map((place) => [idOf(place), place])).values()];
  const shown = distinct.length > 0 ? distinct.slice(0, MAX_PLACES) : [{}];
  return shown.map((place) => ({ source, ...place, confirmed, hint: HINTS[source] }));
}

/** Reruns one node with one thing at a time taken from another, to see what changes its result. */
class Experiment {
  /** Files and outputs that change from run to run by themselves, and so prove nothing. */
  noise: string[] = [];

  constructor(
    private readonly subject: Outcome,
    private readonly donor: Outcome,
    readonly baseline: Outcome,
    private readonly executor: Executor,
  ) {}

  static rerun(
    { job, heard }: Outcome,
    executor: Executor,
    change: Partial<Job> = {},
    npl = heard,
  ): Promise<Outcome> {
    return runAlone(executor, { ...job, ...change, isRerun: true }, npl);
  }

  /** The rerun, if taking `source` from the donor changed the result. */
  async vary(source: Source, sites?: Site[]): Promise<Outcome | undefined> {
    const { subject, donor } = this;
    const change: Partial<Job> = {
      swap: { source, host: donor.job.host, keys: sites?.map(({ key }) => key) },
      ...(source === 'install-path' && { folder: donor.job.folder }),
      ...(source === 'private-file' && { before: combine(subject.job.before, donor.job.before) }),
    };
    const heard = source === 'npl-order' ? donor.heard : subject.heard;
    const varied = await Experiment.rerun(subject, this.executor, change, heard);
    const hasChanged = partsDiffering(varied, this.baseline).some(
      (part) => !this.noise.includes(part),
    );
    return hasChanged ? varied : undefined;
  }
}

class Diagnosis {
  constructor(
    private readonly executor: Executor,
    private readonly locator: Locator,
  ) {}

  async findCauses(subject: Outcome, donor: Outcome): Promise<Cause[]> {
    const baseline = await Experiment.rerun(subject, this.executor);
    const experiment = new Experiment(subject, donor, baseline, this.executor);
    const suspects = this.findUncontrolled(subject, donor);
    if (suspects.some(({ source }) => source === 'sql')) await nextSecond();
    const hasChanged = partsDiffering(baseline, subject).length > 0;
    // A draw among a few values often repeats by chance, so one equal rerun proves little.
    const tries = suspects.length > 0 || hasChanged ? SQL_RANDOM_TRIES : 0;
    for (let tried = 0; tried < tries && experiment.noise.length === 0; tried++) {
      experiment.noise = partsDiffering(baseline, await Experiment.rerun(subject, this.executor));
    }

    const causes: Cause[] = [];
    const sources = new Set<Source>([...baseline.used, 'install-path']);
    if (baseline.usesSqlite) sources.add('time-zone');
    for (const source of sources) {
      const varied = await experiment.vary(source);
      if (varied)
        causes.push(...toCauses(source, await this.findPlaces(source, experiment, varied), true));
    }
    const isRepeatable = experiment.noise.length === 0 && !hasChanged;
    return isRepeatable && causes.length > 0 ? causes : [...causes, ...suspects];
  }

  private findUncontrolled(...outcomes: Outcome[]): Cause[] {
    const calls = outcomes.flatMap(({ uncontrolled }) => uncontrolled);
    const causes = [...new Set(calls.map(({ source }) => source))].flatMap((source) => {
      const own = calls.filter((call) => call.source === source);
      return toCauses(
        source,
        own.flatMap(({ frames }) => this.locator.locate(frames) ?? []),
        false,
      );
    });
    const statements = outcomes.some(({ usesSqlite }) => usesSqlite)
      ? [SQL_CLOCK, SQL_RANDOM].flatMap((pattern) => this.locator.search(pattern))
      : [];
    return statements.length > 0 ? [...toCauses('sql', statements, false), ...causes] : causes;
  }

  private async findPlaces(
    source: Source,
    experiment: Experiment,
    varied: Outcome,
  ): Promise<Place[]> {
    if (source === 'install-path') return this.findPathUses(varied);
    const lines = this.groupByLine(
      [...experiment.baseline.sites, ...varied.sites].filter((site) => site.source === source),
    );
    const unseen = UNSEEN_USES[source];
    if (lines.length === 0 && unseen) return this.locator.search(unseen);

    const guilty: Line[] = [];
    const canTellApart = lines.length > 1 && !WHOLE_RUN.includes(source);
    // A race needs a rival, so lines that have one are tried first.
    const hasRival = ({ sites }: Line): number =>
      Number(sites.some(({ related }) => related.length > 0));
    lines.sort((a, b) => hasRival(b) - hasRival(a));
    for (const line of canTellApart ? lines.slice(0, MAX_LINES_TRIED) : []) {
      if (await experiment.vary(source, line.sites)) guilty.push(line);
    }
    const untried = lines.slice(MAX_LINES_TRIED);
    const named = [guilty, untried, lines].find((list) => list.length > 0) ?? [];
    const related = named.flatMap(({ sites }) => sites.flatMap((site) => site.related));
    return [
      ...named.map(({ place }) => place),
      ...related.flatMap((frames) => this.locator.locate(frames) ?? []),
    ];
  }

  private groupByLine(sites: Site[]): Line[] {
    const lines = new Map<string, Line>();
    for (const site of sites) {
      const place = this.locator.locate(site.frames);
      if (!place) continue;
      const line = lines.get(idOf(place)) ?? { place, sites: [] };
      line.sites.push(site);
      lines.set(idOf(place), line);
    }
    return [...lines.values()];
  }

  private findPathUses({ outputs, after, job }: Outcome): Place[] {
    const written = [...after].filter(
      ([name, { digest }]) => job.before.get(name)?.digest !== digest,
    );
    const texts = [...outputs.flat(), ...written.map(([, { content }]) => content)].map(String);
    const showsStack = texts.some((text) => text.includes('    at '));
    const showsError = texts.some((text) => /\bE[A-Z]{4,}: |Cannot find module/.test(text));
    const [stacks = [], paths = []] = [STACK_TRACE, OWN_PATH].map((pattern) =>
      this.locator.search(pattern).filter(({ code = '' }) => !LOG_LINE.test(code)),
    );
    if (showsStack && stacks.length > 0) return stacks;
    const likely = paths.filter(({ code = '' }) => showsError || !HARMLESS_PATH.test(code));
    return [...(likely.length > 0 ? likely : paths), ...stacks];
  }
}

/** Why two nodes came to different results in one ledger. */
export async function diagnose(
  usual: Outcome,
  odd: Outcome,
  executor: Executor,
  locator: Locator,
): Promise<Cause[]> {
  const diagnosis = new Diagnosis(executor, locator);
  // A result may need two things at once. Then only taking one away from the odd node shows them.
  const forward = await diagnosis.findCauses(usual, odd);
  const causes = forward.length > 0 ? forward : await diagnosis.findCauses(odd, usual);
  return causes.length > 0 ? causes : toCauses('unknown', [], false);
}
