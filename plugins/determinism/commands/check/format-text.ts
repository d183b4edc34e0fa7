import { clip } from '../../../../core/index.js';
import { blankSecrets } from '../../../../secrets/index.js';
import type { TraceStep } from '../../../hotpocket/index.js';
import { codeFrame } from './code-frame.js';
import { counted, type CheckedContract, type Report, type ReportedFinding } from './report.js';

const STYLES = { high: '1;31', medium: '1;33', low: '1;36', strong: '1', faint: '2' };
const MAX_TRACE_CODE = 80;

export interface TextOptions {
  /** The text of a file, by its path in the report. Empty if there is none. */
  textOf(file: string): string;
  colour: boolean;
}

/** Checked code and file names must not be able to steer the terminal. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, (found) =>
    /\s/.test(found) ? ' ' : '\ufffd',
  );
}

class TextFormatter {
  private readonly lines = new Map<string, string[]>();

  constructor(private readonly options: TextOptions) {}

  format({ findings, contracts, summary }: Report): string {
    const closing = [
      ...contracts.flatMap((each) => this.coverage(each)),
      ...this.fixable(findings),
      this.paint('strong', summary),
    ];
    const blocks = [...findings.map((finding) => this.finding(finding)), closing];
    return blocks.map((lines) => lines.join('\n')).join('\n\n');
  }

  private finding(finding: ReportedFinding): string[] {
    const { severity, rule, file, line, column, why, fix } = finding;
    const place = line > 0 ? `${file}:${line}:${column}` : file;
    const details = [
      printable(why),
      ...this.frame(finding),
      ...this.trace(finding),
      ...this.places('Also reaches:', finding.reaches),
      ...this.places('Also at:', finding.alsoAt),
      `${this.paint('strong', 'Fix:')} ${printable(fix)}`,
    ];
    return [
      `${this.paint(severity, severity)}  ${this.paint('strong', rule)}  ${printable(place)}`,
      ...details.map((detail) => `  ${detail}`),
    ];
  }

  private frame({ tool, file, line, column, severity, snippet }: ReportedFinding): string[] {
    if (line === 0) return [];
    // A file that is named as a key may hold one in no form that can be masked.
    if (tool === 'check_deployment') return [`> ${line} | ${printable(snippet)}`];
    return codeFrame(this.linesOf(file), line, column).map(({ gutter, text, kind }) => {
      const code =
        kind === 'found'
          ? printable(text)
          : this.paint(kind === 'pointer' ? severity : 'faint', text);
      return `${this.paint('faint', gutter)} ${code}`;
    });
  }

  private trace({ trace }: ReportedFinding): string[] {
    if (trace.length < 2) return [];
    const steps = trace.flatMap(({ file, line, note }, index) => {
      const step = `  ${printable(`${file}:${line}  ${note}`)}`;
      const previous = trace[index - 1] ?? { file, line };
      if (previous.file === file && previous.line === line) return [step];
      const code = clip(this.linesOf(file)[line - 1]?.trim() ?? '', MAX_TRACE_CODE);
      return [step, `    ${this.paint('faint', code)}`];
    });
    return [this.paint('strong', 'Trace:'), ...steps];
  }

  private places(label: string, steps: readonly TraceStep[] = []): string[] {
    const list = [...new Set(steps.map(({ file, line }) => `${file}:${line}`))].join(', ');
    return list ? [`${this.paint('strong', label)} ${printable(list)}`] : [];
  }

  private fixable(findings: readonly ReportedFinding[]): string[] {
    const sure = findings.filter(({ edits }) => edits).length;
    const suggested = findings.filter(({ suggestedEdits }) => suggestedEdits).length;
    return [
      ...(sure > 0 ? [`--fix would fix ${counted(sure, 'finding')}.`] : []),
      ...(suggested > 0
        ? [`--fix --unsafe would also apply ${counted(suggested, 'suggestion')}.`]
        : []),
    ];
  }

  private coverage({ entry, checkedFiles, notes }: CheckedContract): string[] {
    if (checkedFiles.length === 0) return [];
    const heading = `Checked ${printable(entry)} (${counted(checkedFiles.length, 'file')}).`;
    return [heading, ...notes.map((note) => `  ${this.paint('faint', note)}`)];
  }

  private linesOf(file: string): string[] {
    const lines =
      this.lines.get(file) ??
      blankSecrets(this.options.textOf(file)).split(/\r\n|[\r\n\u2028\u2029]/);
    this.lines.set(file, lines);
    return lines;
  }

  private paint(style: keyof typeof STYLES, text: string): string {
    const plain = printable(text);
    return this.options.colour ? `\x1b[${STYLES[style]}m${plain}\x1b[0m` : plain;
  }
}

export function formatText(report: Report, options: TextOptions): string {
  return new TextFormatter(options).format(report);
}
