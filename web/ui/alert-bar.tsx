import type { VNode } from 'preact';
import { alert } from '../alert.js';
import { Button } from './button.js';
import { FailureBox } from './failure-box.js';

export function AlertBar(): VNode | null {
  if (!alert.value) return null;
  return (
    <div class="alert-bar">
      <FailureBox failure={alert.value} />
      <Button look="quiet" icon="close" label="Dismiss" onClick={() => (alert.value = undefined)} />
    </div>
  );
}
