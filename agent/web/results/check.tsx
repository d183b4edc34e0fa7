import type { VNode } from 'preact';
import { revealHidden } from '../../../web/format/text.js';
import { Findings, type Finding } from './findings.js';
import { ProjectActions } from './project-actions.js';
import type { Result } from './result.js';
import { sourceLines } from './source-lines.js';

export function CheckReport({
  output,
  args,
  subject,
}: Result<{ summary: string; findings: (Finding & { edits?: unknown[] })[] }>): VNode {
  return (
    <>
      <p>{revealHidden(output.summary)}</p>
      <Findings findings={output.findings} linesOf={sourceLines(args)} />
      {output.findings.some(({ edits }) => edits) && (
        <div class="row">
          <ProjectActions subject={subject} args={args} offers={['fix']} />
        </div>
      )}
    </>
  );
}
