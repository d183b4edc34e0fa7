import type { ComponentChildren, VNode } from 'preact';
import { useId } from 'preact/hooks';

export interface ControlProps {
  id: string;
  'aria-describedby': string;
}

interface FieldProps {
  label: string;
  /** Shown beside the label, such as a type. */
  tag?: string;
  help?: string;
  children(control: ControlProps): ComponentChildren;
}

export function Field({ label, tag, help, children }: FieldProps): VNode {
  const id = useId();
  return (
    <div class="field">
      <div>
        <label for={id}>{label}</label> {tag && <span class="note">{tag}</span>}
      </div>
      {children({ id, 'aria-describedby': `${id}-help` })}
      <p id={`${id}-help`} class="note" hidden={!help}>
        {help}
      </p>
    </div>
  );
}
