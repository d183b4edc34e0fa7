import type { VNode } from 'preact';
import { revealHidden } from '../../../web/format/text.js';
import { Button } from '../../../web/ui/button.js';
import { Facts } from '../../../web/ui/facts.js';
import { Field } from '../../../web/ui/field.js';
import { Form } from '../../../web/ui/form.js';
import { Table } from '../../../web/ui/table.js';
import type { PanelView } from '../dev/view.js';
import { control } from './api.js';
import { Section } from './section.js';

function StepForm({ service, form }: { service: string; form: PanelView['forms'][number] }): VNode {
  const { name, title, fields } = form;
  return (
    <Form
      onSubmit={(read) => {
        const filled = fields
          .map((field) => [field.name, read(field.name).trim()])
          .filter(([, text]) => text);
        return control('service', {
          name: service,
          step: JSON.stringify({ [name]: [Object.fromEntries(filled)] }),
        });
      }}
      actions={<Button>{title}</Button>}
    >
      <div class="step-fields">
        {fields.map((field) => (
          <Field label={field.label}>
            {(props) => <input {...props} name={field.name} defaultValue={field.value} />}
          </Field>
        ))}
      </div>
    </Form>
  );
}

export function ServicePanel({ name, panel }: { name: string; panel: PanelView }): VNode {
  return (
    <Section title={panel.title}>
      <Facts facts={panel.facts.map(([label, value]) => [label, revealHidden(value)])} />
      {panel.forms.map((form) => (
        <StepForm service={name} form={form} />
      ))}
      {panel.tables.map(({ title, columns, rows }) => (
        <div>
          <h3>{title}</h3>
          {rows.length === 0 ? (
            <p class="note">None yet.</p>
          ) : (
            <Table
              label={title}
              rows={rows}
              columns={columns.map((heading, at) => ({
                heading,
                value: (row: string[]) => row[at],
              }))}
            />
          )}
        </div>
      ))}
    </Section>
  );
}
