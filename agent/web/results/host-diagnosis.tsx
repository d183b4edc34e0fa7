import type { VNode } from 'preact';
import { revealHidden } from '../../../web/format/text.js';
import { Badge } from '../../../web/ui/badge.js';
import { Notes } from '../../../web/ui/notes.js';
import { DataView } from './data-view.js';
import type { Result } from './result.js';

interface Diagnosis {
  found: boolean;
  note?: string;
  redFlags: string[];
}

export function HostDiagnosis({ output }: Result<Diagnosis>): VNode {
  const { found, note, redFlags, ...facts } = output;
  if (!found) {
    return (
      <p>
        <Badge tone="warn">Not found</Badge>{' '}
        {revealHidden(note ?? 'Nothing is known of this host.')}
      </p>
    );
  }
  return (
    <>
      <Notes notes={redFlags} isWarning />
      {redFlags.length === 0 && <p>No red flags in what the host reports.</p>}
      <DataView value={facts} />
      <Notes notes={[note]} />
    </>
  );
}
