import { clip } from '../../../core/index.js';
import { maskSecrets } from '../../../secrets/index.js';
import type { Cause, CoverageReport, Divergence, Problem, Report, RoundReport } from '../report.js';
import type { Round } from '../scenario/schema.js';
import type { FuzzReport } from '../search/schema.js';

const COLOURS = { red: 31, green: 32, yellow: 33, dim: 2 };
const CELL_WIDTH = 7;
const MAX_DROPPED_SHOWN = 5;
const MAX_INPUTS_SHOWN = 8;

type Colour = keyof typeof COLOURS;

/** A contract's text must not steer the terminal. */
export const plain = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '�');
const indent = (text: string, by = '  '): string[] =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => by + line);
const cells = (texts: unknown[]): string =>
  texts.map((text) => String(text).padEnd(CELL_WIDTH)).join(' ');
const placeOf = ({ file, line }: Cause | Problem): string => (file ? `${file}:${line}` : '');
const spaced = (...parts: (string | false | undefined)[]): string =>
  parts.filter(Boolean).join('  ');

interface Repeated {
  /** As it was the first time. */
  problem: Problem;
  rounds: number[];
}

const onProcesses = (reason: string): string =>
  `Ledgers ran on processes, which is slower, because ${reason}.`;

function groupRepeats(problems: Problem[]): Repeated[] {
  const groups = new Map<string, Repeated>();
  for (const problem of problems) {
    const id = spaced(problem.kind, placeOf(problem), problem.message);
    const group = groups.get(id) ?? { problem, rounds: [] };
    group.rounds.push(problem.round);
    groups.set(id, group);
  }
  return [...groups.values()];
}

/** A run as lines of text: a table of rounds by nodes, then what went wrong. */
export class Printer {
  constructor(private readonly options: { verbose: boolean; hasColour: boolean }) {}

  report(report: Report): string[] {
    return [
      ...this.heading(report),
      ...report.rounds.flatMap((round) => this.row(round)),
      ...this.sequence(report.search?.scenario),
      ...this.conclusion(report),
    ];
  }

  search(report: FuzzReport): string[] {
    const { entry, nodes, seed, runs, ledgers, commands, scenarioFile, invariants, fallback } =
      report;
    const facts = [
      `${entry} on ${nodes} node(s), seed ${seed}: ${runs} runs, ${ledgers} ledgers`,
      scenarioFile && `Started from ${scenarioFile}`,
      commands.length > 0 && `Commands: ${commands.join(', ')}`,
      invariants && `Invariants: ${invariants.join(', ')}`,
      fallback && onProcesses(fallback),
    ];
    return [
      ...facts.flatMap((fact) => (fact ? plain(fact) : [])),
      ...this.sequence(report.scenario),
      ...this.conclusion(report),
    ];
  }

  /** A scenario is not masked, so that it replays, and may hold a secret of the source. */
  private sequence(scenario: FuzzReport['scenario']): string[] {
    const lines = ((scenario?.rounds ?? []) as Round[]).flatMap(
      ({ inputs = [], ...rest }, index) => {
        const sent = inputs.map(
          ({ user, data }) => `${user}: ${clip(maskSecrets(JSON.stringify(data)), 200)}`,
        );
        const hidden = sent.splice(MAX_INPUTS_SHOWN, sent.length - MAX_INPUTS_SHOWN - 1).length;
        if (hidden > 0) sent.splice(-1, 0, `(${hidden} more)`);
        const circumstances = Object.entries(rest).map(
          ([name, value]) => `${name} ${JSON.stringify(value)}`,
        );
        return [...(circumstances.length > 0 ? [circumstances.join(', ')] : []), ...sent].map(
          (line, at) => plain(`  ${(at === 0 ? `round ${index + 1}` : '').padEnd(9)} ${line}`),
        );
      },
    );
    return scenario ? ['', 'Shortest sequence found:', ...lines] : [];
  }

  private coverage({ covered, total, uncovered }: CoverageReport): string[] {
    const byFile = new Map<string, string[]>();
    for (const { file, line, endLine } of uncovered)
      byFile.set(file, [
        ...(byFile.get(file) ?? []),
        endLine > line ? `${line}-${endLine}` : `${line}`,
      ]);
    const files = [...byFile].map(([file, ranges]) => `  ${file}: ${clip(ranges.join(', '), 200)}`);
    return [
      '',
      `Ran ${covered} of ${total} lines.${files.length > 0 ? ' Not reached:' : ''}`,
      ...files.map((line) => this.paint('dim', line)),
    ];
  }

  private heading({
    entry,
    nodes,
    threshold,
    seed,
    scenarioFile,
    search,
    fallback,
    rehearsal,
  }: Report): string[] {
    const none = search
      ? `none, so ${search.runs} sequences were searched and one is shown. fuzz searches longer.`
      : 'none';
    const names = Array.from({ length: nodes }, (_, index) => `node ${index + 1}`);
    return [
      plain(`${entry} on ${nodes} node(s), threshold ${threshold}%, seed ${seed}`),
      `Scenario: ${scenarioFile ?? none}`,
      ...(rehearsal ? [`State: exported at ledger ${rehearsal.ledger}`] : []),
      ...(fallback ? [plain(onProcesses(fallback))] : []),
      '',
      this.paint('dim', `${cells(['round', 'ledger', ...names, 'outputs'])} result`),
    ];
  }

  private row({
    round,
    ledger,
    nodes,
    outputs,
    status,
    effect,
    name,
    logs = [],
  }: RoundReport): string[] {
    const isGood = status === 'agreed' || status === 'read';
    const result = this.paint(isGood ? 'green' : 'red', effect ? `${status}: ${effect}` : status);
    const details = [
      ...outputs.map(({ user, data }) => `to ${user}: ${JSON.stringify(data)}`),
      ...logs.flatMap(({ node, text }) => indent(text, `node ${node} | `)),
    ];
    return [
      `${cells([round, ledger ?? '', ...nodes, outputs.length])} ${spaced(result, name && plain(name))}`,
      ...(this.options.verbose ? details.map((line) => this.paint('dim', `    ${line}`)) : []),
    ];
  }

  private conclusion({
    divergence,
    problems,
    verdict,
    summary,
    coverage,
  }: Report | FuzzReport): string[] {
    return [
      ...this.coverage(coverage),
      ...(divergence ? this.divergence(divergence) : []),
      ...(problems.length > 0
        ? ['', 'Problems:', ...groupRepeats(problems).flatMap((each) => this.problem(each))]
        : []),
      '',
      `${this.paint(verdict === 'agreed' ? 'green' : 'red', verdict)}: ${plain(summary)}`,
    ];
  }

  private divergence({ round, diff, causes }: Divergence): string[] {
    const colourOf = (line: string): Colour =>
      /^-(?!--)/.test(line) ? 'red' : /^\+(?!\+\+)/.test(line) ? 'green' : 'dim';
    return [
      '',
      `First difference, in round ${round}:`,
      ...diff.split('\n').map((line) => `  ${this.paint(colourOf(line), line)}`),
      '',
      'Causes:',
      ...causes.flatMap((cause, index) => [
        `  ${spaced(plain(placeOf(cause)), this.paint('yellow', cause.source), !cause.confirmed && '(likely)')}`,
        ...(cause.code ? [this.paint('dim', `    ${cause.code}`)] : []),
        ...(causes[index + 1]?.source === cause.source ? [] : [`    ${cause.hint}`]),
      ]),
    ];
  }

  private problem({ problem, rounds }: Repeated): string[] {
    const { kind, message, droppedInputs = [] } = problem;
    const hidden = droppedInputs.length - MAX_DROPPED_SHOWN;
    return [
      `  ${spaced(problem.round > 0 && `round ${rounds.join(', ')}`, this.paint('yellow', kind), plain(placeOf(problem)))}`,
      ...indent(plain(message), '    '),
      ...droppedInputs
        .slice(0, MAX_DROPPED_SHOWN)
        .map(({ user, data }) =>
          plain(`    dropped from ${user}: ${clip(JSON.stringify(data), 100)}`),
        ),
      ...(hidden > 0 ? [`    and ${hidden} more`] : []),
    ];
  }

  private paint(colour: Colour, text: string): string {
    return this.options.hasColour ? `\x1b[${COLOURS[colour]}m${plain(text)}\x1b[0m` : plain(text);
  }
}
