import type { VNode } from 'preact';
import type { DecodedCall, Json } from '../../protocol.js';
import { asName, asText } from '../../../web/format/text.js';
import { runTools } from '../state/chat.js';
import type { ListedContract } from '../state/contracts.js';
import { turn } from '../state/transcript.js';
import { ArgumentFields, readArguments, type Parameter } from '../ui/argument-fields.js';
import { Badge } from '../../../web/ui/badge.js';
import { Button } from '../../../web/ui/button.js';
import { Disclosure } from '../../../web/ui/disclosure.js';
import { Facts } from '../../../web/ui/facts.js';
import { Form, type ReadField } from '../../../web/ui/form.js';
import { Notes } from '../../../web/ui/notes.js';
import { ContractTiles } from './contract-tiles.js';
import { DataView } from './data-view.js';
import { NamedValues } from './named-values.js';
import type { Result } from './result.js';

interface ContractFunction {
  name: string;
  signature: string;
  stateMutability: string;
  inputs: Parameter[];
}

interface Description {
  contract?: {
    contractName?: string;
    contractAddress: string;
    networkName: string;
    functions: ContractFunction[];
    events: string[];
  };
  candidates?: ListedContract[];
  question?: string;
}

function FunctionForm({ item, target }: { item: ContractFunction; target: Json }): VNode {
  const { name, signature, stateMutability, inputs } = item;
  const isRead = stateMutability === 'view' || stateMutability === 'pure';

  function submit(read: ReadField): void {
    const given = { functionArgs: readArguments(inputs, read), valueEth: read('valueEth') };
    const args = { ...target, ...given, functionName: signature };
    void runTools(`Call ${asName(name)}`, { name: 'prepareContractInteraction', args });
  }

  const summary = (
    <>
      <code class="grow">{asText(signature)}</code>
      <Badge tone={isRead ? 'neutral' : 'warn'}>{isRead ? 'reads' : 'writes'}</Badge>
    </>
  );
  const action = <Button disabled={turn.value !== undefined}>{isRead ? 'Read' : 'Prepare'}</Button>;
  return (
    <Disclosure summary={summary}>
      <Form onSubmit={submit} actions={action}>
        <ArgumentFields inputs={inputs} isPayable={stateMutability === 'payable'} />
      </Form>
    </Disclosure>
  );
}

export function ContractDescription({ output, args }: Result<Description>): VNode {
  if (!output.contract) {
    return (
      <>
        <Notes notes={[output.question]} />
        <ContractTiles contracts={output.candidates ?? []} />
      </>
    );
  }
  const { contractName, contractAddress, networkName, functions, events } = output.contract;
  const target = { contractAddress, networkName, abi: args.abi };
  return (
    <>
      <Facts
        facts={[
          ['Name', contractName && asText(contractName)],
          ['Address', <code>{contractAddress}</code>],
          ['Network', networkName],
          ['Events', events.length > 0 ? <code>{asText(events.join(', '))}</code> : undefined],
        ]}
      />
      <ul class="ruled">
        {functions.map((item) => (
          <li>
            <FunctionForm item={item} target={target} />
          </li>
        ))}
      </ul>
    </>
  );
}

export function ContractListing({
  output,
}: Result<{ contracts: ListedContract[]; notes: string[] }>): VNode {
  const { contracts, notes } = output;
  return (
    <>
      {contracts.length === 0 ? (
        <p>No contracts were found.</p>
      ) : (
        <ContractTiles contracts={contracts} />
      )}
      <Notes notes={notes} />
    </>
  );
}

interface Answer {
  contractAddress: string;
  networkName: string;
  outputs?: DecodedCall['args'];
}

export function CallResult({ output, args }: Result<Answer>): VNode {
  if (!output.outputs) return <DataView value={output} />;
  return (
    <Facts
      facts={[
        ['Function', <code>{asText(args.functionName)}</code>],
        [
          'Contract',
          <>
            <code>{output.contractAddress}</code> on {output.networkName}
          </>,
        ],
        [
          'Returned',
          output.outputs.length > 0 ? <NamedValues values={output.outputs} /> : 'Nothing',
        ],
      ]}
    />
  );
}
