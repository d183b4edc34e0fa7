import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import type { VNode } from 'preact';
import { download, downloadCode } from '../../../web/download.js';
import { count, revealHidden } from '../../../web/format/text.js';
import { Badge } from '../../../web/ui/badge.js';
import { Button } from '../../../web/ui/button.js';
import { CodeBlock } from '../../../web/ui/code-block.js';
import { Diff } from '../../../web/ui/diff.js';
import { Findings, type Finding } from './findings.js';
import type { Files, Result } from './result.js';
import { sourceLines, sourceText } from './source-lines.js';

interface Fixes {
  summary: string;
  files: Files;
  remaining: Finding[];
  verified: string;
  simulation?: object;
  unread?: string[];
}

function Standing({ files, remaining, verified, simulation, unread }: Fixes): VNode {
  if (remaining.length > 0)
    return <Badge tone="bad">{count(remaining.length, 'finding')} left</Badge>;
  if (unread?.length) return <Badge tone="warn">incomplete</Badge>;
  if (Object.keys(files).length === 0) return <Badge>unchanged</Badge>;
  if (verified === 'simulated') return <Badge tone="good">simulated</Badge>;
  return <Badge tone="warn">{simulation ? 'not agreed' : 'not run'}</Badge>;
}

export function FixReport({ output, args }: Result<Fixes>): VNode {
  const { summary, files, remaining } = output;
  const changes = Object.entries(files).map(([path, after]) => {
    // A folder's earlier text never came to the page.
    const before = sourceText(args, path);
    const options = { headerOptions: FILE_HEADERS_ONLY };
    const patch = args.dir
      ? ''
      : createTwoFilesPatch(
          before === undefined ? '/dev/null' : `a/${path}`,
          `b/${path}`,
          before ?? '',
          after,
          undefined,
          undefined,
          options,
        );
    return { path, after, patch };
  });
  const whole = changes.map(({ patch }) => patch).join('');
  return (
    <>
      <p>
        <Standing {...output} /> {revealHidden(summary)}
      </p>
      {changes.map(({ path, after, patch }) => (
        <>
          <h3>{revealHidden(path)}</h3>
          {patch ? (
            <Diff text={patch.slice(patch.indexOf('\n@@') + 1)} />
          ) : (
            <CodeBlock text={after} />
          )}
        </>
      ))}
      <Findings
        findings={remaining}
        linesOf={sourceLines({ files: { ...(args.files as Files), ...files } })}
      />
      <div class="row" hidden={changes.length === 0}>
        <Button icon="download" onClick={() => downloadCode('fixed', files)}>
          Download the fixed {changes.length === 1 ? 'file' : 'files'}
        </Button>
        {whole && (
          <Button icon="download" onClick={() => download('fix.patch', whole)}>
            Download .patch
          </Button>
        )}
      </div>
    </>
  );
}
