import { RUNTIME_FOLDER, runtimePartOf, type Project } from '../hotpocket/index.js';
import { draftAt, type Draft } from './report/draft.js';

const UNVERSIONED = '0.0.0';
const ROUND = `${RUNTIME_FOLDER}/round.js`;

/** Add a row with each release of runtime/ that mends something which could fork or lose money. */
const FAULTS = [
  { fixedIn: '1.0.0', fault: 'a request that is sent again runs twice' },
  { fixedIn: '1.0.0', fault: 'an async command is answered ok and loses its change' },
  { fixedIn: '1.0.0', fault: 'a lost NPL message can fork an oracle or settlement' },
];

function versionOf(model: Project, round: string): string | undefined {
  if (!runtimePartOf(model, round)) {
    const isOurs = /\bMAX_COPIED_BYTES\b[^]*\brunRound\b/.test(model.text(round));
    return isOurs ? UNVERSIONED : undefined;
  }
  const manifest = model.folder.read(round.replace(/round\.js$/, 'package.json'));
  return /"version":\s*"([\d.]+)"/.exec(String(manifest))?.[1];
}

/** A generated project's runtime, if it is one with faults that a later one has mended. */
export function runtimeFaults(model: Project): Draft[] {
  const rounds = [...model.modules.keys()].filter((file) => `/${file}`.endsWith(`/${ROUND}`));
  return rounds.flatMap((file) => {
    const version = versionOf(model, file);
    const faults = FAULTS.filter(
      ({ fixedIn }) => version && version.localeCompare(fixedIn, 'en', { numeric: true }) < 0,
    );
    if (faults.length === 0) return [];
    const lines = model.text(file).split('\n');
    const line = Math.max(1, lines.findLastIndex((text) => text.includes('runRound')) + 1);
    return draftAt(
      { file, line, column: 1 },
      {
        rule: 'outdated-runtime',
        severity: 'high',
        why: `This runtime has known faults: ${faults.map(({ fault }) => fault).join('; ')}.`,
        fix: 'Run `evernode-mcp upgrade <dir>`, or call upgrade_project.',
      },
    );
  });
}
