import type { VNode } from 'preact';
import { CodeBlock } from '../../../web/ui/code-block.js';
import { DataView } from './data-view.js';
import type { Result } from './result.js';

export function DeployCommands({ output }: Result<{ steps: string[]; notes: string[] }>): VNode {
  return (
    <>
      <CodeBlock text={output.steps.join('\n')} />
      {output.notes.length > 0 && <DataView value={output.notes} />}
    </>
  );
}
