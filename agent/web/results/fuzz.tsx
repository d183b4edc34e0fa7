import type { VNode } from 'preact';
import type { Json } from '../../protocol.js';
import { download } from '../../../web/download.js';
import { asText, count, labelFor } from '../../../web/format/text.js';
import { Badge } from '../../../web/ui/badge.js';
import { Button } from '../../../web/ui/button.js';
import { CoverageView } from './coverage.js';
import { ProjectActions } from './project-actions.js';
import type { Result } from './result.js';
import { Faults, Verdict, type Report } from './simulation.js';
import { sourceLines } from './source-lines.js';

type Step = Json & { inputs?: { user: string; data: unknown }[] };

interface Search extends Omit<Report, 'rounds'> {
  scenario?: { rounds: Step[] };
  ledgers: number;
  runs: number;
}

function StepView({ step, fault }: { step: Step; fault?: string }): VNode {
  const { inputs = [], ...conditions } = step;
  return (
    <li>
      {Object.entries(conditions).map(([name, value]) => (
        <p class="note">
          {asText(labelFor(name))}: {asText(value)}
        </p>
      ))}
      {inputs.map(({ user, data }) => (
        <p>
          <span class="note">{asText(user)} sends</span> <code>{asText(data)}</code>
        </p>
      ))}
      {inputs.length === 0 && <p>A ledger with no input</p>}
      {fault && <Badge tone="bad">{fault}</Badge>}
    </li>
  );
}

export function FuzzReport({ output, args, subject }: Result<Search>): VNode {
  const { verdict, scenario, divergence, violation, coverage, runs, ledgers, seed } = output;
  const linesOf = sourceLines(args);
  const faulty = (violation ?? divergence)?.round;
  const save = (): void => download('scenario.json', `${JSON.stringify(scenario, null, 2)}\n`);
  return (
    <>
      <Verdict {...output} />
      {scenario && verdict !== 'agreed' && (
        <ol class="trace" aria-label="Steps">
          {scenario.rounds.map((step, index) => (
            <StepView step={step} fault={index + 1 === faulty ? verdict : undefined} />
          ))}
        </ol>
      )}
      <Faults report={output} linesOf={linesOf} />
      <CoverageView coverage={coverage} linesOf={linesOf} />
      <p class="note">
        {count(runs, 'sequence')}, {count(ledgers, 'ledger')}, seed {seed}.
      </p>
      <div class="row">
        {scenario && (
          <Button icon="download" onClick={save}>
            Download scenario.json
          </Button>
        )}
        {divergence && <ProjectActions subject={subject} args={args} offers={['fix']} />}
      </div>
    </>
  );
}
