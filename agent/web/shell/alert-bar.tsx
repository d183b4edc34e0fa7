import type { VNode } from 'preact';
import { alert } from '../state/alert.js';
import { Button } from '../ui/button.js';
import { FailureBox } from '../ui/failure-box.js';

export function AlertBar(): VNode | null {
  if (!alert.value) return null;
  return (
    <div class="alert-bar">
      <FailureBox failure={alert.value} />
      <Button look="quiet" icon="close" label="Dismiss" onClick={() => (alert.value = undefined)} />
    </div>
  );
}
