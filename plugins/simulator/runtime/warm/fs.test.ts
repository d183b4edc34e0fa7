import { afterEach, expect, jest, test } from '@jest/globals';
import fc from 'fast-check';
import { createEngine } from '../../cluster/create-engine.js';
import { contract } from '../../test-support/contracts.js';
import { ProcessExecutor } from '../process-executor.js';

// Runs each list of calls in a folder of its own, and sends what each call gave or threw.
const CALLER = contract(`
  const show = (value) => value?.isFile ? [value.name, value.isFile(), value.mode, value.isFile() && value.size]
    : Buffer.isBuffer(value) ? value.toString('hex') : Array.isArray(value) ? value.map(show) : value;
  const inFile = (work) => (file, flags, ...args) => {
    const fd = fs.openSync(file, flags);
    try { return work(fd, ...args); } finally { fs.closeSync(fd); }
  };
  const onDescriptors = {
    write: inFile((fd, at) => [fs.writeSync(fd, 'xy', at), fs.writeSync(fd, Buffer.from('abc'), 1), fs.fstatSync(fd).size]),
    read: inFile((fd, at, bytes = Buffer.alloc(5)) => [fs.readSync(fd, bytes, 0, 2, at), fs.readSync(fd, bytes, 2, 3, null), bytes]),
    cut: inFile((fd, size) => fs.ftruncateSync(fd, size ?? 0)),
  };
  const styles = {
    sync: (name, args) => fs[name + 'Sync'](...args),
    promise: (name, args) => fs.promises[name](...args),
    callback: (name, args) => require('util').promisify(fs[name])(...args),
  };
  for (const [folder, calls] of JSON.parse(await ctx.users.read(user.inputs[0]))) {
    for (const name of [folder, folder + '/d']) fs.mkdirSync(name);
    for (const name of ['a', 'd/a']) fs.writeFileSync(folder + '/' + name, 'first');
    const results = [];
    for (const [style, [name, ...given]] of calls) {
      const args = given.map((arg) => String(arg).startsWith('@') ? folder + '/' + arg.slice(1) : arg);
      try {
        results.push(show(await (onDescriptors[name] ? onDescriptors[name](...args) : styles[name === 'exists' ? 'sync' : style](name, args))));
      } catch (error) {
        results.push({ ...error, message: error.message });
      }
    }
    await send(results);
  }`);

const one = fc.constantFrom;
const call = (name, ...args) => fc.tuple(one(...name.split(' ')), ...args);
const file = one(
  ...'a b d d/a d/b e e/f e/f/g a/x ./a d/../a e/../a d/ a/ é Z'
    .split(' ')
    .map((name) => `@${name}`),
);
const flags = one('r', 'r+', 'w', 'w+', 'wx', 'a', 'a+', 'ax');
const calls = fc.array(
  fc.tuple(
    one('sync', 'promise', 'callback'),
    fc.oneof(
      call('readFile', file, one(null, 'utf8', { encoding: 'base64' })),
      call(
        'writeFile appendFile',
        file,
        one('', 'é1'),
        one({}, 'latin1', { flag: 'wx' }, { mode: 0o600 }),
      ),
      call('exists access stat lstat readdir unlink rmdir mkdir truncate', file),
      call('readdir', file, one({ withFileTypes: true })),
      call('mkdir', file, one({ recursive: true })),
      call('rm', file, one({}, { force: true }, { recursive: true, force: true })),
      call('rename copyFile', file, file),
      call('chmod', file, one(0o700, 0o755)),
      call('write read cut', file, flags, one(null, 1, 9)),
    ),
  ),
  { minLength: 2, maxLength: 6 },
);

afterEach(() => void jest.restoreAllMocks());

test('whatever the file system in memory answers, a real one answers too', async () => {
  const open = (executor) => createEngine({ files: { 'index.js': CALLER }, nodes: 1, executor });
  const [warm, real] = await Promise.all([open('warm'), open('process')]);
  const play = async (engine, data) => {
    const { outputs, after } = await engine.closeLedger(engine.genesis, {
      inputs: [{ user: 'a', data }],
    });
    const files = [...after.trees[0]].filter(([name]) => name.startsWith('state/case'));
    return { outputs, files: files.map(([name, { mode, digest }]) => `${name} ${mode} ${digest}`) };
  };
  try {
    const numRuns = Number(process.env.TEST_RUNS ?? 200);
    const cases = fc
      .sample(calls, { seed: 1, numRuns })
      .map((each, index) => [`case${index}`, each]);
    jest.spyOn(ProcessExecutor.prototype, 'run').mockRejectedValue('gave way');
    const tried = await Promise.all(cases.map((each) => play(warm, [each]).catch(() => undefined)));
    jest.restoreAllMocks();

    const modelled = cases.filter((_, index) => tried[index]);
    const answers = tried.filter(Boolean);
    const truth = await play(real, modelled);
    expect(modelled.length).toBeGreaterThan(numRuns / 4);
    for (const [index, [, made]] of modelled.entries()) {
      expect([made, answers[index].outputs]).toEqual([made, [truth.outputs[index]]]);
    }
    expect(answers.flatMap(({ files }) => files).sort()).toEqual(truth.files.sort());
  } finally {
    await Promise.all([warm.close(), real.close()]);
  }
});
