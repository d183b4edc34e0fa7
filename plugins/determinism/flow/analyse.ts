import { isCode } from '../../hotpocket/index.js';
import { placeOf, type Project } from '../project/project.js';
import { draftAt, type Draft } from '../report/draft.js';
import type { Round } from '../rule-context.js';
import type { Rule } from '../rule.js';
import { Catalogue } from './catalogue.js';
import { HOLE } from './domain/value.js';
import { Facts } from './facts.js';
import { Machine } from './machine.js';
import { LIBRARY } from './models/library.js';
import { relativeToState } from './models/paths.js';
import { draftsOf } from './verdicts.js';

export interface Analysis {
  drafts: Draft[];
  facts: Facts;
  isFragment: boolean;
  isApproximate: boolean;
  hasLauncher: boolean;
  /** What only the analysis can tell was not read. */
  unread: string[];
}

function blindSpots({ blindSpots: spots, modules, packages }: Machine): Draft[] {
  const rule = 'unanalysed-code';
  const unseen = [...spots]
    .filter(([node]) => !packages.holds(node))
    .map(([node, what]) =>
      draftAt(placeOf(node), {
        rule,
        severity: 'medium',
        why: `${what} runs code that cannot be analysed, and that code may differ between nodes.`,
        fix: 'Write the code out, or choose among named functions or modules.',
      }),
    );
  const missing = [...modules.missing].map(([node, specifier]) =>
    draftAt(placeOf(node), {
      rule,
      severity: 'low',
      why: `"${specifier}" is not among the files, so nothing in it was checked.`,
      fix: 'Check the whole project, with all its files.',
    }),
  );
  return [...unseen, ...missing];
}

function unreadBy({ project, modules }: Machine): string[] {
  const imports = [...modules.missing].flatMap(([node, specifier]) => {
    const { file, line } = placeOf(node);
    const isReported = project.model.modules.has(file) && project.importOf(specifier, file);
    return isReported
      ? []
      : `${file}:${line} imports "${relativeToState(specifier).replaceAll(HOLE, '*')}", which names no file that was read.`;
  });
  const sql = project.leftOut.filter((file) => !isCode(file));
  return [
    ...imports,
    ...sql.map((file) => `${file} is named by the contract, and is too large to check.`),
  ];
}

/** Runs the project in the abstract, and judges every source that the rules name. */
export function analyse(
  project: Project,
  rules: readonly Rule[],
  {
    isStrict,
    wantsFacts,
    readsPackages,
  }: { isStrict: boolean; wantsFacts: boolean; readsPackages: boolean },
): Analysis {
  const facts = new Facts();
  const isDamaged = (file: string): boolean => !!project.parsed.get(file)?.fault;
  const run = (round: Round, catalogue: Catalogue): Machine => {
    const machine = new Machine(
      project,
      LIBRARY,
      catalogue,
      round,
      wantsFacts ? facts : undefined,
      readsPackages,
    );
    machine.schema.readSqlFiles();
    for (const entry of project.entries) machine.modules.start(entry);
    const damaged = [...project.parsed.keys()].filter(isDamaged);
    if (!machine.hasInit) machine.leftovers.runAsRoots();
    else if (damaged.length > 0) machine.leftovers.runUncalled(damaged);
    machine.scratchFiles.endRound();
    return machine;
  };

  const machine = run('consensus', new Catalogue(rules, isStrict));
  if (wantsFacts) run('readonly', new Catalogue([], false));
  machine.leftovers.sweep();

  const isPartial = (file: string): boolean => !machine.hasInit || isDamaged(file);
  const found = draftsOf(machine.origins.all, { isPartial, isStrict });
  const followsFlow = rules.some((rule) => rule.sources);
  return {
    drafts: followsFlow ? [...found, ...blindSpots(machine)] : [],
    facts,
    isFragment: !machine.hasInit,
    isApproximate: machine.budget.isSpent,
    hasLauncher: machine.modules.hasLauncher,
    unread: unreadBy(machine),
  };
}
