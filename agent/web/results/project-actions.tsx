import type { VNode } from 'preact';
import type { Json } from '../../protocol.js';
import { runTools } from '../state/chat.js';
import { Button } from '../../../web/ui/button.js';

const ACTIONS = { fix: ['Fix', 'fix_contract'], fuzz: ['Fuzz', 'fuzz_contract'] } as const;

interface Props {
  subject?: string;
  /** Those of the call that is shown, so that a button acts on the code of its own panel. */
  args: Json;
  offers: (keyof typeof ACTIONS)[];
}

export function ProjectActions({ subject, args, offers }: Props): VNode | null {
  const { source, files = source && { 'index.js': source }, entry } = args;
  // A folder is never rewritten at the press of a button.
  if (!files) return null;
  return (
    <>
      {offers.map((offer) => {
        const [verb, name] = ACTIONS[offer];
        const run = (): Promise<boolean> =>
          runTools(`${verb} ${subject ?? 'it'}`, { name, args: { files, entry }, subject });
        return <Button onClick={run}>{verb} it</Button>;
      })}
    </>
  );
}
