import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { asText } from '../../../web/format/text.js';
import { Field, type ControlProps } from '../../../web/ui/field.js';
import { ProjectPicker } from '../upload/project-picker.js';
import { outline, type FormField } from './schema.js';

type InputProps = ControlProps & { name: string; required: boolean };

function FilesInput(props: InputProps): VNode {
  const text = useSignal('');
  return (
    <>
      <ProjectPicker onRead={(files) => (text.value = JSON.stringify(files, null, 2))} />
      <textarea
        {...props}
        rows={3}
        placeholder={'{"index.js": "…"}'}
        value={text.value}
        onInput={(event) => (text.value = event.currentTarget.value)}
      />
    </>
  );
}

interface SchemaFieldProps {
  field: FormField;
  initial?: unknown;
}

function Control({ field, initial, control }: SchemaFieldProps & { control: ControlProps }): VNode {
  const { name, kind, isRequired, schema, options } = field;
  const props = { ...control, name, required: isRequired };
  const defaultValue = typeof initial === 'string' ? initial : JSON.stringify(initial);
  const fallback = schema.default === undefined ? '' : `Default: ${asText(schema.default)}`;
  switch (kind) {
    case 'choice':
      return (
        <select {...props}>
          <option value="">{fallback}</option>
          {options.map((option, index) => (
            <option value={index} selected={option === initial}>
              {asText(option)}
            </option>
          ))}
        </select>
      );
    case 'files':
      return <FilesInput {...props} />;
    case 'json':
      return (
        <textarea
          {...props}
          defaultValue={defaultValue}
          rows={3}
          placeholder={JSON.stringify(outline(schema))}
        />
      );
    case 'text':
      return <textarea {...props} defaultValue={defaultValue} rows={3} placeholder={fallback} />;
    default:
      return (
        <input
          {...props}
          defaultValue={defaultValue}
          inputmode={kind === 'number' ? 'decimal' : 'text'}
          placeholder={fallback}
        />
      );
  }
}

export function SchemaField({ field, initial }: SchemaFieldProps): VNode {
  const { name, kind, isRequired, schema } = field;
  const type = kind === 'json' || kind === 'files' ? 'JSON' : schema.type;
  const tag = [type, isRequired && 'required'].filter(Boolean).join(', ');
  return (
    <Field label={name} tag={tag} help={schema.description}>
      {(control) => <Control field={field} initial={initial} control={control} />}
    </Field>
  );
}
