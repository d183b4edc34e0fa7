import type { VNode } from 'preact';
import type { Files } from '../results/result.js';
import { FailureBox } from '../../../web/ui/failure-box.js';
import { useAction } from '../../../web/ui/use-action.js';
import { DropZone } from './drop-zone.js';
import { readProject } from './read-files.js';

export function ProjectPicker({ onRead }: { onRead(files: Files): void }): VNode {
  const { run, failure } = useAction();
  const load = (chosen: File[]): Promise<void> => run(() => readProject(chosen).then(onRead));
  return (
    <>
      <div class="halves">
        <DropZone takes="files" label="Choose files" onChoose={load} />
        <DropZone takes="folder" label="Choose a folder" onChoose={load} />
      </div>
      {failure && <FailureBox failure={failure} />}
    </>
  );
}
