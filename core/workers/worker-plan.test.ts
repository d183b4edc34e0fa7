import { expect, test } from '@jest/globals';
import { planWorkers } from './worker-plan.js';

const imported = (id, parts) => ({ definition: { id, ...parts }, specifier: id });
const inline = (id, parts) => ({ definition: { id, ...parts } });

test('work stays in the main thread when a worker would miss a plugin that it depends on', () => {
  const plan = planWorkers([
    imported('rules'),
    imported('reader', { needs: ['rules'] }),
    imported('apart'),
    inline('extra', { contributes: [{ point: { owner: 'rules' } }] }),
    imported('follower', { needs: ['extra'] }),
  ]);
  expect(plan.specifiers).toEqual(['rules', 'reader', 'apart']);
  expect(['rules', 'reader', 'apart', 'extra', 'follower'].filter(plan.canOffload)).toEqual([
    'apart',
  ]);
});
