import type { VNode } from 'preact';
import { revealHidden } from '../../../web/format/text.js';
import { Badge, type Tone } from '../../../web/ui/badge.js';
import { Disclosure } from '../../../web/ui/disclosure.js';
import { Excerpt } from '../../../web/ui/excerpt.js';
import type { LinesOf } from './source-lines.js';

const OPEN_AT_FIRST = 3;
const TONES: Record<string, Tone> = { high: 'bad', medium: 'warn' };

export interface Place {
  file?: string;
  line?: number;
}

/** The determinism checker explains in `why`, and the Solidity audit in `message`. */
export interface Finding extends Place {
  rule: string;
  severity: string;
  why?: string;
  message?: string;
  fix: string;
  trace: (Place & { note: string })[];
}

export function placeName({ file, line }: Place): string {
  if (!line) return revealHidden(file ?? '');
  return file ? `${revealHidden(file)}:${line}` : `line ${line}`;
}

function Trace({ steps, linesOf }: { steps: Finding['trace']; linesOf: LinesOf }): VNode {
  return (
    <ol class="trace" aria-label="Trace">
      {steps.map((step, index) => (
        <li>
          <p>
            {revealHidden(step.note)} <code class="note">{placeName(step)}</code>
          </p>
          {placeName(step) !== placeName(steps[index - 1] ?? {}) && (
            <Excerpt lines={linesOf(step.file)} line={step.line ?? 0} />
          )}
        </li>
      ))}
    </ol>
  );
}

interface FindingsProps {
  findings: readonly Finding[];
  linesOf: LinesOf;
}

export function Findings({ findings, linesOf }: FindingsProps): VNode {
  return (
    <ul class="findings ruled" aria-label="Findings" hidden={findings.length === 0}>
      {findings.map((finding, index) => {
        const { rule, severity, why, message, fix, trace, file, line = 0 } = finding;
        const summary = (
          <>
            <Badge tone={TONES[severity]}>{severity}</Badge>
            <strong class="grow">{rule}</strong>
            <code class="note">{placeName(finding)}</code>
          </>
        );
        return (
          <li>
            <Disclosure summary={summary} startsOpen={index < OPEN_AT_FIRST}>
              <p>{revealHidden(why ?? message ?? '')}</p>
              <Excerpt lines={linesOf(file)} line={line} context={2} />
              {trace.length > 0 && <Trace steps={trace} linesOf={linesOf} />}
              <p class="callout good">
                <b>Fix</b> {revealHidden(fix)}
              </p>
            </Disclosure>
          </li>
        );
      })}
    </ul>
  );
}
