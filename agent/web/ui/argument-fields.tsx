import type { VNode } from 'preact';
import { revealHidden } from '../../../web/format/text.js';
import { Field } from '../../../web/ui/field.js';
import type { ReadField } from '../../../web/ui/form.js';

export interface Parameter {
  name: string;
  type: string;
}

function exampleOf(type: string): string {
  if (/[\])]$/.test(type)) return 'A JSON list, such as ["a", 1]';
  if (/^u?int/.test(type)) return 'A whole number, in the smallest unit';
  if (type === 'address') return '0x… or an ENS name';
  if (type === 'bool') return 'true or false';
  return type.startsWith('bytes') ? '0x…' : '';
}

interface ArgumentFieldsProps {
  inputs: readonly Parameter[];
  isPayable: boolean;
}

/** The inputs of a Solidity function or constructor. The tool checks each against its type. */
export function ArgumentFields({ inputs, isPayable }: ArgumentFieldsProps): VNode {
  return (
    <>
      {inputs.map(({ name, type }, index) => (
        <Field label={revealHidden(name) || `Argument ${index + 1}`} tag={revealHidden(type)}>
          {(control) => (
            <input
              {...control}
              name={`argument-${index}`}
              required={type !== 'string'}
              placeholder={exampleOf(type)}
            />
          )}
        </Field>
      ))}
      {isPayable && (
        <Field label="Amount to send" tag="optional">
          {(control) => (
            <input
              {...control}
              name="valueEth"
              inputmode="decimal"
              placeholder="In whole coins, such as 0.1"
            />
          )}
        </Field>
      )}
    </>
  );
}

/** As text throughout, so that a uint256 keeps every digit. */
export const readArguments = (inputs: readonly Parameter[], read: ReadField): string =>
  JSON.stringify(inputs.map((_, index) => read(`argument-${index}`)));
