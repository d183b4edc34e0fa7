// A plugin that misbehaves on request, so that tests can watch the kernel and transports cope.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { threadId } from 'node:worker_threads';
import {
  definePlugin,
  definePrompt,
  defineResource,
  defineTask,
  defineTool,
  ToolError,
  WORKERS,
  z,
} from '../../dist/index.js';

const tool = (name, shape, handler, extra = {}) =>
  defineTool({
    name,
    description: `The ${name} probe.`,
    input: z.object(shape),
    output: z.looseObject({}),
    annotations: { readOnlyHint: true, openWorldHint: false },
    handler,
    ...extra,
  });

const ACTS = {
  answer({ progress }) {
    progress({ progress: 1 });
    progress({ progress: 2 });
    return { threadId };
  },
  chatter() {
    console.log('noise from console.log');
    process.stdout.write('noise from stdout.write\n');
    return {};
  },
  spin({ progress }) {
    progress({ progress: 1 });
    for (;;);
  },
  exhaust() {
    for (const hoard = []; ;) hoard.push({ text: `item ${hoard.length}` });
  },
  exit: () => process.exit(3),
  throw() {
    throw new Error('boom');
  },
  async throwLater() {
    setImmediate(() => {
      throw new Error('stray');
    });
    await sleep(200);
    return {};
  },
  refuse() {
    throw new ToolError('REFUSED', 'No.', { hint: 'Ask nicely.' });
  },
};

const actInput = { act: z.enum(Object.keys(ACTS)) };
const act = (input, context) => ACTS[input.act](context);
const whichThread = defineTask({ name: 'which_thread', handler: () => ({ threadId }) });
const states = new Map();

export default definePlugin({
  id: 'probe',
  apiVersion: 1,
  tasks: [whichThread],
  tools: [
    tool('light', actInput, act),
    tool('heavy', actInput, act, { worker: true }),
    tool('spin_briefly', {}, (_, context) => ACTS.spin(context), { worker: true, timeoutMs: 1500 }),
    tool('offload', {}, (_, { workers, signal }) => workers.run(whichThread, null, { signal }), {
      inject: { workers: WORKERS },
    }),
    tool('echo', { value: z.unknown() }, (input) => input),
    tool('bulk', { bytes: z.int() }, ({ bytes }) => ({ text: 'x'.repeat(bytes) })),
    tool('nap', { ms: z.int(), tag: z.string().default('') }, async ({ ms, tag }, { progress }) => {
      states.set(tag, 'waiting');
      progress({ progress: 1, total: 2, message: 'napping' });
      await sleep(ms);
      return { ms };
    }),
    tool('hold', { tag: z.string() }, async ({ tag }, { signal }) => {
      states.set(tag, 'waiting');
      await once(signal, 'abort');
      states.set(tag, 'aborted');
      return {};
    }),
    tool('state', { tag: z.string() }, ({ tag }) => ({ state: states.get(tag) ?? 'unseen' })),
  ],
  resources: [defineResource({ uri: 'probe://note', name: 'note', read: () => 'A note.' })],
  prompts: [
    definePrompt({
      name: 'greet',
      description: 'Greets.',
      arguments: [{ name: 'who', required: true }],
      render: ({ who }) => `Hello, ${who}.`,
    }),
  ],
  dispose: () => process.env.PROBE_ANNOUNCES && console.log('probe disposed'),
});
