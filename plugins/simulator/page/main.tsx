import { render, type VNode } from 'preact';
import { unreachable } from '../../../web/failure.js';
import { AlertBar } from '../../../web/ui/alert-bar.js';
import { Badge, type Tone } from '../../../web/ui/badge.js';
import { FailureBox } from '../../../web/ui/failure-box.js';
import type { DevView } from '../dev/view.js';
import { followCluster, isConnected, view } from './api.js';
import { Controls } from './controls.js';
import { InputForm } from './input-form.js';
import { Ledgers } from './ledgers.js';
import { ServicePanel } from './service-panel.js';
import { TroubleView } from './trouble.js';

const TONES: Record<DevView['status'], Tone> = { running: 'good', paused: 'warn', stalled: 'bad' };

function Cluster(cluster: DevView): VNode {
  const { loadError, trouble, ledgers, panels } = cluster;
  const hint = 'The last good code keeps running.';
  return (
    <main>
      <div class="stack notices">
        {loadError && <FailureBox failure={{ code: '', message: loadError, hint }} />}
        {trouble && <TroubleView {...trouble} />}
      </div>
      <div class="stack side">
        <InputForm />
        <Controls {...cluster} />
        {Object.entries(panels).map(([name, panel]) => (
          <ServicePanel name={name} panel={panel} />
        ))}
      </div>
      <Ledgers ledgers={ledgers} />
    </main>
  );
}

function App(): VNode {
  const cluster = view.value;
  return (
    <>
      <div class="top">
        <header class="row">
          <img src="/icon.svg" alt="" width="28" height="28" />
          <h1 class="grow">Local cluster</h1>
          {cluster && <span class="muted">ledger {cluster.ledger}</span>}
          {cluster && isConnected.value && (
            <span role="status">
              <Badge tone={cluster.trouble ? 'bad' : TONES[cluster.status]}>{cluster.status}</Badge>
            </span>
          )}
        </header>
        {!isConnected.value && <FailureBox failure={unreachable('dev')} />}
        <AlertBar />
      </div>
      {cluster && <Cluster {...cluster} />}
    </>
  );
}

render(<App />, document.body);
followCluster();
