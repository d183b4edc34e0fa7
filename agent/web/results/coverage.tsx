import type { VNode } from 'preact';
import { count } from '../../../web/format/text.js';
import { Disclosure } from '../../../web/ui/disclosure.js';
import { Excerpt } from '../../../web/ui/excerpt.js';
import { placeName } from './findings.js';
import type { LinesOf } from './source-lines.js';

const MAX_PLACES = 30;

export interface Coverage {
  covered: number;
  total: number;
  uncovered: { file: string; line: number; endLine: number }[];
}

export function CoverageView({
  coverage,
  linesOf,
}: {
  coverage: Coverage;
  linesOf: LinesOf;
}): VNode {
  const { covered, total, uncovered } = coverage;
  return (
    <>
      <p class="row">
        <meter aria-label="Coverage" value={covered} max={total} />
        {covered} of {count(total, 'line')} ran. The verdict says nothing of code that did not.
      </p>
      {uncovered.length > 0 && (
        <Disclosure summary={`${count(uncovered.length, 'place')} that never ran`}>
          {uncovered.slice(0, MAX_PLACES).map((place) => (
            <div>
              <code class="note">
                {placeName(place)}
                {place.endLine > place.line && `-${place.endLine}`}
              </code>
              <Excerpt lines={linesOf(place.file)} line={place.line} />
            </div>
          ))}
          {uncovered.length > MAX_PLACES && (
            <p class="note">And {uncovered.length - MAX_PLACES} more.</p>
          )}
        </Disclosure>
      )}
    </>
  );
}
