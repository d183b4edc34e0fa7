import type { VNode } from 'preact';
import { download } from '../../../web/download.js';
import { revealHidden } from '../../../web/format/text.js';
import { auditContract } from '../state/chat.js';
import { dialog } from '../state/navigation.js';
import { Button } from '../../../web/ui/button.js';
import { CodeBlock } from '../../../web/ui/code-block.js';
import { Disclosure } from '../../../web/ui/disclosure.js';
import { Notes } from '../../../web/ui/notes.js';
import { CompilerMessages, type CompilerMessage } from './compiler-messages.js';
import { Findings, type Finding } from './findings.js';
import type { Result } from './result.js';
import { sourceLines } from './source-lines.js';

interface Audit {
  engine: string;
  summary: string;
  findings: Finding[];
  notes: string[];
  disclaimer: string;
  report: string;
  fileName: string;
}

export function AuditReport({ output, args }: Result<Audit>): VNode {
  const { engine, summary, findings, notes, disclaimer, report, fileName } = output;
  return (
    <>
      <p class="lines">{revealHidden(summary)}</p>
      <Findings findings={findings} linesOf={sourceLines(args)} />
      {engine !== 'built-in' && (
        <Disclosure summary="The full report" startsOpen>
          <CodeBlock text={report} />
        </Disclosure>
      )}
      <Notes notes={notes} isWarning />
      <Notes notes={[disclaimer]} />
      <div class="row">
        <Button icon="download" onClick={() => download(fileName, report)}>
          Download report
        </Button>
      </div>
    </>
  );
}

interface Written {
  fileName: string;
  source: string;
  compiled: boolean;
  messages: CompilerMessage[];
  findings: Finding[];
  warning: string;
}

export function WrittenContract({ output }: Result<Written>): VNode {
  const { fileName, source, compiled, messages, findings, warning } = output;
  const deploy = (): unknown => (dialog.value = { purpose: 'deploy', file: { fileName, source } });
  return (
    <>
      <CodeBlock text={source} />
      {!compiled && <p class="callout bad">It does not compile.</p>}
      <CompilerMessages messages={messages} />
      <Findings findings={findings} linesOf={sourceLines({ source })} />
      <Notes notes={[warning]} isWarning />
      <div class="row">
        <Button icon="download" onClick={() => download(fileName, source)}>
          Download .sol
        </Button>
        {compiled && <Button onClick={() => auditContract(fileName, source)}>Audit it</Button>}
        {compiled && <Button onClick={deploy}>Deploy it</Button>}
      </div>
    </>
  );
}
