// The controls that the terminal and the page share.
import { describeIssues, KernelError, parseForgiving, z } from '../../../core/index.js';
import type { DevCluster } from './types.js';
import type { LedgerView } from './view.js';

interface Control {
  about: string;
  /** In the order in which they are typed. */
  input: z.ZodObject;
  /** Gives a line for the person. */
  run(dev: DevCluster, input: never): Promise<string>;
}

const control = <Shape extends z.ZodRawShape>(
  about: string,
  shape: Shape,
  run: (dev: DevCluster, input: z.output<z.ZodObject<Shape>>) => Promise<string>,
): Control => ({ about, input: z.strictObject(shape), run });

/** What is JSON is sent as a scenario would send it, with {{name.publicKey}} filled in. */
function dataIn(text: string): unknown {
  if (!/^\s*[[{]/.test(text)) return text;
  try {
    return JSON.parse(text);
  } catch {
    throw new KernelError('INVALID_ARGUMENTS', 'That begins like JSON, and is not valid JSON.', {
      hint: 'Put names and texts in double quotes: {"cmd": "status"}',
    });
  }
}

const message = { user: z.string().trim().min(1).max(200), data: z.string().min(1) };
const node = z.int();
const told = ({ ledger, status }: LedgerView): string => `Ledger ${ledger}: ${status}.`;
const ifStalled = (dev: DevCluster): string =>
  dev.view().status === 'stalled' ? ' Too few are left to close a ledger.' : '';

export const CONTROLS: Record<string, Control> = {
  send: control('send an input as a named user', message, async (dev, { user, data }) =>
    told(await dev.send(user, dataIn(data))),
  ),
  read: control(
    'send a read request',
    message,
    async (dev, { user, data }) =>
      JSON.stringify(await dev.read(user, dataIn(data))) ?? 'The contract gave no reply.',
  ),
  step: control('run ledgers now', { count: z.int().optional() }, async (dev, { count }) =>
    told(await dev.step(count)),
  ),
  skip: control(
    'let ledgers pass, and run only the last',
    { count: z.int() },
    async (dev, { count }) => told(await dev.skip(count)),
  ),
  pause: control('close no ledger until resume', {}, (dev) => dev.pause().then(() => 'Paused.')),
  resume: control('go on, after trouble without its inputs', {}, (dev) =>
    dev.resume().then(() => 'Resumed.'),
  ),
  snapshot: control(
    'remember the cluster as it is',
    {},
    async (dev) => `Snapshot ${await dev.snapshot()} is of ledger ${dev.view().ledger}.`,
  ),
  revert: control(
    'go back to a snapshot, by default the last',
    { snapshot: z.int().optional() },
    async (dev, { snapshot }) => {
      await dev.revert(snapshot);
      return `Back at ledger ${dev.view().ledger}.`;
    },
  ),
  down: control('take a node down', { node }, async (dev, input) => {
    await dev.down(input.node);
    return `Node ${input.node} is down.${ifStalled(dev)}`;
  }),
  lag: control('let a node fall behind, until up', { node }, async (dev, input) => {
    await dev.lag(input.node);
    const { stuckAt } = dev.view().nodes[input.node - 1] ?? {};
    return `Node ${input.node} stays at ledger ${stuckAt}.${ifStalled(dev)}`;
  }),
  up: control('bring a node up', { node }, (dev, input) =>
    dev.up(input.node).then(() => `Node ${input.node} is up.`),
  ),
  service: control(
    "give a service a step, as a scenario's round would",
    { name: z.string(), step: z.string() },
    async (dev, { name, step }) => {
      await dev.service(name, dataIn(step));
      return 'Done.';
    },
  ),
};

export function runControl(dev: DevCluster, name: string, given: unknown): Promise<string> {
  const found = Object.hasOwn(CONTROLS, name) ? CONTROLS[name] : undefined;
  if (!found) {
    throw new KernelError('NOT_FOUND', 'There is no such control.', {
      hint: `Choose one of: ${Object.keys(CONTROLS).join(', ')}.`,
    });
  }
  const result = parseForgiving(found.input, given);
  if (result.success) return found.run(dev, result.data as never);
  throw new KernelError('INVALID_ARGUMENTS', describeIssues(result.error, given), {
    hint: `Use: ${usageOf(name)}`,
  });
}

export function usageOf(name: string): string {
  const fields = Object.entries<z.ZodType>(CONTROLS[name]?.input.shape ?? {});
  return [
    name,
    ...fields.map(([field, type]) =>
      type.safeParse(undefined).success ? `[${field}]` : `<${field}>`,
    ),
  ].join(' ');
}
