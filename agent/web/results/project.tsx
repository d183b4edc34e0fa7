import type { VNode } from 'preact';
import { downloadZip } from '../../../web/download.js';
import { count } from '../../../web/format/text.js';
import { checkProject, runTools } from '../state/chat.js';
import { Button } from '../../../web/ui/button.js';
import { CodeBlock } from '../../../web/ui/code-block.js';
import { Disclosure } from '../../../web/ui/disclosure.js';
import { DataView } from './data-view.js';
import { ProjectActions } from './project-actions.js';
import type { Files, Result } from './result.js';

interface Project {
  files: Files;
  name?: string;
  entry?: string;
}

export function GeneratedProject({ output: { files, ...about } }: Result<Project>): VNode {
  const { name = 'generated', entry } = about;
  const listing = Object.entries(files);
  const scenario = files['scenario.json'];

  const simulate = (): Promise<boolean> =>
    runTools(`Simulate ${name}`, { name: 'simulate_cluster', args: { files, entry } });

  return (
    <>
      <DataView value={about} />
      <Disclosure summary={count(listing.length, 'file')}>
        <ul class="ruled">
          {listing.map(([path, text]) => (
            <li>
              <Disclosure summary={<code>{path}</code>}>
                <CodeBlock text={text} />
              </Disclosure>
            </li>
          ))}
        </ul>
      </Disclosure>
      <div class="row">
        <Button icon="download" onClick={() => downloadZip(name, files)}>
          Download .zip
        </Button>
        {entry && <Button onClick={() => checkProject(name, { files, entry })}>Check it</Button>}
        {entry && scenario && <Button onClick={simulate}>Simulate its scenario</Button>}
        {entry && <ProjectActions subject={name} args={{ files, entry }} offers={['fuzz']} />}
      </div>
    </>
  );
}
