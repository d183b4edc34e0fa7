import type { Signal } from '@preact/signals';
import type { VNode } from 'preact';
import type { SourceFile } from '../../protocol.js';
import { FailureBox } from '../../../web/ui/failure-box.js';
import { useAction } from '../../../web/ui/use-action.js';
import { DropZone } from './drop-zone.js';
import { readSolidity } from './read-files.js';

export function SolidityPicker({ file }: { file: Signal<SourceFile | undefined> }): VNode {
  const { run, failure } = useAction();

  async function load(chosen: File): Promise<void> {
    file.value = undefined;
    file.value = await readSolidity(chosen);
  }

  const label = file.value
    ? `${file.value.fileName} (choose another)`
    : 'Choose a .sol file, or drop it here';
  return (
    <>
      <DropZone takes="solidity" label={label} onChoose={([chosen]) => run(() => load(chosen))} />
      {failure && <FailureBox failure={failure} />}
    </>
  );
}
