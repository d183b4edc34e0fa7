import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { revealHidden } from '../../../web/format/text.js';
import { Button } from '../../../web/ui/button.js';
import { Field } from '../../../web/ui/field.js';
import { Form } from '../../../web/ui/form.js';
import { control } from './api.js';
import { Section } from './section.js';

export function InputForm(): VNode {
  const result = useSignal('');
  return (
    <Section title="Talk to the contract">
      <Form
        onSubmit={async (read) => {
          result.value = '';
          result.value = await control(read('kind'), { user: read('user'), data: read('data') });
        }}
        actions={
          <Button look="primary" icon="send">
            Send
          </Button>
        }
      >
        <div class="halves">
          <Field label="User">
            {(props) => <input {...props} name="user" defaultValue="alice" required />}
          </Field>
          <Field label="As">
            {(props) => (
              <select {...props} name="kind">
                <option value="send">An input</option>
                <option value="read">A read request</option>
              </select>
            )}
          </Field>
        </div>
        <Field
          label="Message"
          help="JSON or text. In JSON, {{bob.publicKey}} is the key of the user bob."
        >
          {(props) => (
            <textarea {...props} name="data" rows={3} placeholder='{"cmd": "…"}' required />
          )}
        </Field>
      </Form>
      <code role="status">{revealHidden(result.value)}</code>
    </Section>
  );
}
