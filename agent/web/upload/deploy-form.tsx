import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { SourceFile } from '../../protocol.js';
import { PageError } from '../../../web/failure.js';
import { CompilerMessages, type CompilerMessage } from '../results/compiler-messages.js';
import { alert } from '../../../web/alert.js';
import { auditContract, runTools } from '../state/chat.js';
import { closeDialog } from '../state/navigation.js';
import { chainId, networkName } from '../state/session.js';
import { entries, turn } from '../state/transcript.js';
import { ArgumentFields, readArguments, type Parameter } from '../ui/argument-fields.js';
import { Button } from '../../../web/ui/button.js';
import { Field } from '../../../web/ui/field.js';
import { Form, type ReadField } from '../../../web/ui/form.js';

export interface Compiled {
  contracts: { contractName: string; constructorInputs: Parameter[]; payable: boolean }[];
  suggested?: string;
  messages: CompilerMessage[];
}

export function DeployForm({ file, compiled }: { file: SourceFile; compiled: Compiled }): VNode {
  const { contracts, suggested, messages } = compiled;
  const chosenName = useSignal(suggested ?? '');
  const chosen = contracts.find(({ contractName }) => contractName === chosenName.value);
  if (contracts.length === 0) {
    return <p class="callout bad">{file.fileName} holds no contract that can be deployed.</p>;
  }

  // The dialog stays until there is a card, so that one wrong argument does not lose the rest.
  async function submit(read: ReadField): Promise<void> {
    if (!chosen) return;
    const { contractName, constructorInputs } = chosen;
    const constructorArgs = readArguments(constructorInputs, read);
    const args = { ...file, contractName, constructorArgs, valueEth: read('valueEth') };
    const label = `Deploy ${contractName} from ${file.fileName}`;
    const isTaken = await runTools(label, { name: 'deploySC', args });
    const last = entries.value.findLast(({ kind }) => kind !== 'question');
    const failure = isTaken ? last?.kind === 'tool' && last.error : alert.value;
    if (failure) throw new PageError(failure);
    closeDialog();
  }

  function audit(): void {
    void auditContract(file.fileName, file.source);
    closeDialog();
  }

  const action = (
    <>
      <Button look="primary" disabled={turn.value !== undefined}>
        {turn.value ? 'Working…' : `Prepare on ${networkName(chainId.value)}`}
      </Button>
      <Button disabled={turn.value !== undefined} onClick={audit}>
        Audit
      </Button>
    </>
  );
  return (
    <Form onSubmit={submit} actions={action}>
      <CompilerMessages messages={messages} />
      <Field label="Contract">
        {(control) => (
          <select
            {...control}
            required
            value={chosenName.value}
            onChange={(event) => (chosenName.value = event.currentTarget.value)}
          >
            {!suggested && <option value="">Choose one</option>}
            {contracts.map(({ contractName }) => (
              <option value={contractName}>{contractName}</option>
            ))}
          </select>
        )}
      </Field>
      {chosen && (
        <ArgumentFields
          key={chosen.contractName}
          inputs={chosen.constructorInputs}
          isPayable={chosen.payable}
        />
      )}
    </Form>
  );
}
