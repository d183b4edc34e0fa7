import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { Icon } from '../../../web/ui/icon.js';

const INPUTS = {
  solidity: { accept: '.sol' },
  files: { accept: '.js,.cjs,.mjs,.ts,.cts,.mts,.json,.sql', multiple: true },
  folder: { webkitdirectory: true },
};

interface DropZoneProps {
  takes: keyof typeof INPUTS;
  label: string;
  onChoose(files: [File, ...File[]]): unknown;
}

/** A file input that covers its label, so that a click, a key or a drop all reach it. */
export function DropZone({ takes, label, onChoose }: DropZoneProps): VNode {
  const isOver = useSignal(false);

  function choose({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const [first, ...rest] = input.files ?? [];
    // Emptied, so that the same file can be chosen again once it has been edited.
    input.value = '';
    if (first) onChoose([first, ...rest]);
  }

  return (
    <label class={`drop-zone ${isOver.value ? 'over' : ''}`}>
      <Icon name="upload" /> {label}
      <input
        {...INPUTS[takes]}
        type="file"
        title=""
        onChange={choose}
        onDragEnter={() => (isOver.value = true)}
        onDragLeave={() => (isOver.value = false)}
        onDrop={() => (isOver.value = false)}
      />
    </label>
  );
}
