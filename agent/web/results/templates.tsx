import type { VNode } from 'preact';
import { runTools } from '../state/chat.js';
import type { Result } from './result.js';

const generate = (template: string): Promise<boolean> =>
  runTools(`Generate the ${template} template`, { name: 'generate_contract', args: { template } });

export function Templates({
  output,
}: Result<{ details: { name: string; description: string }[] }>): VNode {
  return (
    <div class="tiles">
      {output.details.map(({ name, description }) => (
        <button class="tile" onClick={() => generate(name)}>
          <strong>{name}</strong> <span class="note">{description}</span>
        </button>
      ))}
    </div>
  );
}
