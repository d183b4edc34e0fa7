// `dev` in a terminal: what it prints, and the lines that are typed to it.
import path from 'node:path';
import { clip, KernelError, type Workspace } from '../../../core/index.js';
import { CONTROLS, runControl, usageOf } from './controls.js';
import type { DevCluster } from './types.js';
import type { DevEvent, LedgerView, Message, Place, Trouble } from './view.js';

const MAX_SHOWN_CHARS = 300;

const placeOf = ({ file, line }: Place): string =>
  file ? `${file}${line ? `:${line}` : ''}  ` : '';
const indented = (text: string, by: string): string[] =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => by + line);

function describeLedger({ ledger, status, inputs, outputs, logs, problems }: LedgerView): string[] {
  const said =
    (way: string) =>
    ({ user, data }: Message): string =>
      `  ${way} ${user.replace(/^(ed[0-9a-f]{8})[0-9a-f]{56}$/, '$1…')}: ${clip(JSON.stringify(data), MAX_SHOWN_CHARS)}`;
  const details = [
    ...inputs.map(said('from')),
    ...outputs.map(said('to')),
    ...logs.flatMap(({ nodes, text }) => indented(text, `  node ${nodes.join()} | `)),
    ...problems.flatMap((problem) => indented(placeOf(problem) + problem.message, '  ! ')),
  ];
  return details.length > 0 ? [`ledger ${ledger} ${status}`, ...details] : [];
}

function describeTrouble({ ledger, summary, diff, causes }: Trouble): string[] {
  return [
    `Paused: ledger ${ledger} did not close. ${summary}`,
    ...(diff ? indented(diff, '  ') : []),
    ...causes.flatMap(({ source, code, hint, ...place }) => [
      `  ${placeOf(place)}${source}`,
      ...[code, hint].flatMap((text) => (text ? `    ${text}` : [])),
    ]),
    `Save a fix to go on from ledger ${ledger - 1}, or type resume to go on without its inputs.`,
  ];
}

export function describeEvent(event: DevEvent): string[] {
  if (event.type === 'ledger') return event.ledger.since ? [] : describeLedger(event.ledger);
  if (event.type === 'trouble') return describeTrouble(event.trouble);
  return event.type === 'change' ? [] : [event.text];
}

const help = (): string =>
  [
    ...Object.entries(CONTROLS).map(([name, { about }]) => [usageOf(name), about]),
    ['save <file>', 'write what has happened as a scenario'],
    ['export <file>', 'write the state, to rehearse new code on'],
  ]
    .map(([usage = '', about]) => `  ${usage.padEnd(24)}${about}`)
    .join('\n');

/** Runs a typed line. Its last field takes the rest of the line, spaces and all. */
export async function runLine(
  line: string,
  dev: DevCluster,
  workspace: Workspace,
): Promise<string> {
  const split = (text: string): string[] => /^(\S*)\s*(.*)$/s.exec(text.trim())?.slice(1) ?? [];
  const [word = '', words = ''] = split(line);
  const name = word.toLowerCase();
  if (name === 'save' || name === 'export') {
    if (!words)
      throw new KernelError('INVALID_ARGUMENTS', 'Name a file to write.', {
        hint: `Use: ${name} <file>`,
      });
    const content = name === 'save' ? dev.scenario() : await dev.exportState();
    const text = `${JSON.stringify(content, null, name === 'save' ? 2 : 0)}\n`;
    workspace.write(path.dirname(words), { [path.basename(words)]: text });
    return name === 'save'
      ? `Saved. Replay it with: evernode-mcp simulate <dir> --scenario ${words}`
      : `Saved. Rehearse on it with: evernode-mcp simulate <dir> --state ${words}`;
  }
  if (!Object.hasOwn(CONTROLS, name))
    return `${name === 'help' ? '' : 'There is no such control.\n'}${help()}`;
  const fields = Object.keys(CONTROLS[name]?.input.shape ?? {});
  let rest = words;
  const input = fields.map((field, index) => {
    const [value = '', after = ''] = index === fields.length - 1 ? [rest] : split(rest);
    rest = after;
    return [field, value || undefined];
  });
  return runControl(dev, name, Object.fromEntries(input));
}
