import type { VNode } from 'preact';
import { revealHidden } from '../format/text.js';
import { Findings, type Finding } from './findings.js';
import type { Result } from './result.js';
import { sourceLines } from './source-lines.js';

export function CheckReport({
  output,
  args,
}: Result<{ summary: string; findings: Finding[] }>): VNode {
  return (
    <>
      <p>{revealHidden(output.summary)}</p>
      <Findings findings={output.findings} linesOf={sourceLines(args)} />
    </>
  );
}
