import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { attempt } from '../../../web/alert.js';
import { download } from '../../../web/download.js';
import { Badge } from '../../../web/ui/badge.js';
import { Button } from '../../../web/ui/button.js';
import { Form } from '../../../web/ui/form.js';
import type { DevView } from '../dev/view.js';
import { ask, control } from './api.js';
import { Section } from './section.js';

const saveScenario = async (): Promise<void> =>
  download('dev-scenario.json', `${JSON.stringify(await ask('scenario'), null, 2)}\n`);

export function Controls({ status, nodes, snapshots }: DevView): VNode {
  const result = useSignal('');
  const run = async (name: string, input?: object): Promise<void> => {
    result.value = await control(name, input);
  };
  const press = (name: string, input?: object) => (): Promise<void> =>
    attempt(() => run(name, input));
  const isPaused = status === 'paused';
  return (
    <Section title="Cluster">
      <ul class="stack nodes">
        {nodes.map(({ url, isUp, stuckAt }, index) => (
          <li class="spread">
            <Badge tone={isUp && stuckAt === undefined ? 'good' : 'warn'}>node {index + 1}</Badge>
            <code class="grow">{url}</code>
            {isUp && (
              <Button
                look="quiet"
                label={`Let node ${index + 1} ${stuckAt === undefined ? 'fall behind' : 'catch up'}`}
                onClick={press(stuckAt === undefined ? 'lag' : 'up', { node: index + 1 })}
              >
                {stuckAt === undefined ? 'Lag' : 'Catch up'}
              </Button>
            )}
            <Button
              look="quiet"
              label={`${isUp ? 'Take down' : 'Bring up'} node ${index + 1}`}
              onClick={press(isUp ? 'down' : 'up', { node: index + 1 })}
            >
              {isUp ? 'Down' : 'Up'}
            </Button>
          </li>
        ))}
      </ul>
      <div class="row">
        <Button onClick={press(isPaused ? 'resume' : 'pause')}>
          {isPaused ? 'Resume' : 'Pause'}
        </Button>
        <Button onClick={press('step')}>Step</Button>
        <Button onClick={press('snapshot')}>Snapshot</Button>
        {snapshots.map((ledger, index) => (
          <Button onClick={press('revert', { snapshot: index + 1 })}>
            Revert to ledger {ledger}
          </Button>
        ))}
        <Button icon="download" onClick={() => attempt(saveScenario)}>
          Save as scenario
        </Button>
      </div>
      <Form
        onSubmit={(read) => run('skip', { count: read('count') })}
        actions={
          <>
            <input
              class="grow"
              name="count"
              type="number"
              min={1}
              defaultValue="100"
              aria-label="Ledgers to skip"
              required
            />
            <Button>Skip ledgers</Button>
          </>
        }
      >
        {null}
      </Form>
      <p class="note" role="status">
        {result.value}
      </p>
    </Section>
  );
}
