import type { VNode } from 'preact';
import type { Form as CallForm } from '../../protocol.js';
import { SchemaField } from '../explorer/schema-field.js';
import { fieldsOf, readFields, type FormField } from '../explorer/schema.js';
import { revealHidden } from '../../../web/format/text.js';
import { PanelHeader, titleOf } from '../results/result-panel.js';
import { runTools } from '../state/chat.js';
import { turn } from '../state/transcript.js';
import { Button } from '../../../web/ui/button.js';
import { Disclosure } from '../../../web/ui/disclosure.js';
import { Form, type ReadField } from '../../../web/ui/form.js';

/** A call that the interpreter would not make by itself. Once it is answered, only its words stay. */
export function FormView({ form, isAnswered }: { form: CallForm; isAnswered: boolean }): VNode {
  const { name, args, subject, text, inputSchema, asked } = form;
  const title = titleOf(name);
  const words = <p class="lines">{revealHidden(text)}</p>;
  if (isAnswered) return <div class="reply">{words}</div>;

  const fields = fieldsOf(inputSchema);
  const isMain = ({ name: field, isRequired }: FormField): boolean =>
    isRequired || field in args || asked.includes(field);
  const draw = (field: FormField): VNode => (
    <SchemaField field={field} initial={args[field.name]} />
  );
  const others = fields.filter((field) => !isMain(field));
  const submit = (read: ReadField): Promise<boolean> =>
    runTools([title, subject].filter(Boolean).join(': '), {
      name,
      args: readFields(fields, read),
      subject,
    });
  const action = (
    <Button look="primary" disabled={turn.value !== undefined}>
      Run
    </Button>
  );
  return (
    <article class="panel call-form" aria-label={`${title} form`}>
      <PanelHeader name={name} subject={subject} />
      <Form onSubmit={submit} actions={action}>
        {words}
        <div class="fields">{fields.filter(isMain).map(draw)}</div>
        {others.length > 0 && (
          <Disclosure summary="More options">
            <div class="fields">{others.map(draw)}</div>
          </Disclosure>
        )}
      </Form>
    </article>
  );
}
