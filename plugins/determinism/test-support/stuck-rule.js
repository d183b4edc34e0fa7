import { BroadcastChannel } from 'node:worker_threads';
import { contribute, definePlugin } from 'evernode-mcp-kernel';
import { RULES } from 'evernode-mcp-kernel/determinism';

// Blocks its thread for good, as a busy loop would, but spends no CPU.
function block() {
  new BroadcastChannel('stuck-rule').postMessage('stuck');
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
}

export default definePlugin({
  id: 'stuck-rule',
  apiVersion: 1,
  needs: ['determinism'],
  contributes: [
    contribute(RULES, {
      id: 'stuck',
      severity: 'low',
      why: 'It never returns from a debugger statement.',
      fix: 'There is none.',
      visitor: () => ({ DebuggerStatement: block }),
    }),
  ],
});
