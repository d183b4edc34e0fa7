import type { ComponentChildren, VNode } from 'preact';
import { FailureBox } from './failure-box.js';
import { useAction } from './use-action.js';

/** Gives the text of the control with that name. */
export type ReadField = (name: string) => string;

interface FormProps {
  /** What it throws is shown in the form. */
  onSubmit(read: ReadField): unknown;
  children: ComponentChildren;
  actions: ComponentChildren;
}

export function Form({ onSubmit, children, actions }: FormProps): VNode {
  const { run, failure } = useAction();

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const data = new FormData(event.currentTarget as HTMLFormElement);
    void run(async () => onSubmit((name) => String(data.get(name) ?? '')));
  }

  return (
    <form class="stack" autocomplete="off" spellcheck={false} onSubmit={submit}>
      {children}
      {failure && <FailureBox failure={failure} />}
      <div class="row">{actions}</div>
    </form>
  );
}
