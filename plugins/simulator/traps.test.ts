import { describe, expect, test } from '@jest/globals';
import {
  contract,
  FORCE_TERMINATE,
  input,
  kindsOf,
  markedLine,
  PING,
  run,
  valuesOf,
} from './test-support/contracts.js';

const HEAR_ALL = `
  const heard = [];
  const all = new Promise((done) => ctx.unl.onMessage((node, data) => { // here
    if (heard.push(String(data)) === ctx.unl.count()) done();
  }));
  await ctx.unl.send(String(Math.random()));`;
const VOTE = `${HEAR_ALL} await all; await send(heard.sort().length);`;
// Far beyond the test's own limit: a hang must be named, not waited for.
const timeoutMs = 3_600_000;

async function expectProblem(source, verdict, problem, options = {}) {
  const report = await run(source, { timeoutMs, ...options });
  const line = markedLine(source) || undefined;
  expect(report.verdict).toBe(verdict);
  // Those about the run as a whole follow from this one.
  expect(
    report.problems.filter(({ kind }) => !['always-throws', 'unread'].includes(kind)),
  ).toMatchObject([{ ...problem, ...(line && { file: 'index.js', line }) }]);
  return report;
}

describe('hung', () => {
  test('onMessage without forceTerminate', () =>
    expectProblem(contract(VOTE), 'hung', { kind: 'no-force-terminate', nodes: [1, 2, 3] }));

  test('process.exit() after onMessage', () =>
    expectProblem(contract(`${VOTE} process.exit();`, FORCE_TERMINATE), 'hung', {
      message: expect.stringContaining('process.exit()'),
    }));

  test('but forceTerminate, and its SIGINT, is a normal end', async () => {
    const report = await run(contract(VOTE, FORCE_TERMINATE));
    expect([report.verdict, report.problems, valuesOf(report.rounds[0])]).toEqual([
      'agreed',
      [],
      [3],
    ]);
  });

  test('a divergence outranks the missing forceTerminate', async () => {
    const report = await run(contract(`${HEAR_ALL} await all; await send(heard);`));
    expect([report.verdict, kindsOf(report)]).toEqual(['diverged', ['no-force-terminate']]);
  });

  test.each([
    'setInterval(() => {}, 1000); // here',
    'setInterval(() => {}, 1); // here',
    '(function again() { setTimeout(again, 100); })(); // here',
  ])('a live timer: %s', (body) => expectProblem(contract(body), 'hung', { kind: 'live-timer' }));

  test('but not a timer that is unreferenced', async () => {
    const source = contract('setInterval(() => {}, 10).unref(); await send(1);');
    expect((await run(source)).verdict).toBe('agreed');
  });

  test('a wait for a node that is down', () =>
    expectProblem(
      contract(VOTE, FORCE_TERMINATE),
      'hung',
      { kind: 'npl-wait' },
      { threshold: 60, rounds: [{ ...PING, down: [3] }] },
    ));

  test('an endless loop', () =>
    expectProblem(
      contract('for (;;);'),
      'hung',
      { kind: 'timeout' },
      { timeoutMs: 300, nodes: 1 },
    ));
});

describe('work that is not awaited', () => {
  test('a plain function that returns a promise is cut short by forceTerminate', async () => {
    const source = contract('return ctx.users.read(user.inputs[0]).then(send);', {
      ...FORCE_TERMINATE,
      prefix: '',
    });
    const report = await run(source);
    expect([report.verdict, kindsOf(report)[0], report.rounds[0].outputs]).toEqual([
      'inconclusive',
      'cut-short',
      [],
    ]);
  });

  test('sends are reordered', async () => {
    const { divergence } = await run(contract('send(1); send(2);'));
    expect(divergence).toMatchObject({
      kind: 'output',
      causes: [{ source: 'io-timing' }, { code: 'send(1); send(2);' }],
    });
  });

  test('sends are lost under forceTerminate', async () => {
    const source = contract('await send(1); send(2);', FORCE_TERMINATE);
    const report = await expectProblem(source, 'inconclusive', { kind: 'cut-short' });
    expect(valuesOf(report.rounds[0])).toEqual([1]);
  });
});

describe('errors', () => {
  test.each([{}, FORCE_TERMINATE])(
    'a swallowed throw is shown with the inputs it dropped (%j)',
    async (options) => {
      const source = contract(
        `for (const each of user.inputs) {
         await send(JSON.parse(await ctx.users.read(each))); // here
       }`,
        options,
      );
      const inputs = [input(1), input('{oops'), input(3)];
      const problem = {
        kind: 'threw',
        message: expect.stringContaining('SyntaxError'),
        droppedInputs: inputs.slice(1),
      };
      const report = await expectProblem(source, 'agreed', problem, {
        rounds: [{ inputs }, { inputs: [input(1)] }],
      });
      expect(valuesOf(report.rounds[0])).toEqual([1]);
      expect(report.summary).toContain('But the contract threw');
    },
  );

  test('a throw that leaves nothing to compare is in the summary', async () => {
    const { verdict, summary } = await run(contract('await send(absent);'));
    expect([verdict, summary]).toEqual([
      'failed',
      expect.stringContaining('absent is not defined'),
    ]);
  });

  test('a write in a read request is explained', () =>
    expectProblem(
      contract("fs.writeFileSync('a', ''); // here"),
      'agreed',
      { round: 2, message: expect.stringContaining('check ctx.readonly') },
      { rounds: [PING, { ...PING, readonly: true }] },
    ));

  test("the library's own throws are plain strings", () =>
    expectProblem(contract('await send(1); await user.send(0);'), 'failed', {
      message: 'Cannot serialize null content.',
    }));

  test('a throw in an async onMessage callback is shown', () =>
    expectProblem(
      contract(
        `const got = new Promise((done) => ctx.unl.onMessage(async () => {
           setTimeout(done, 100);
           throw new Error('bad vote'); // here
         }));
         await ctx.unl.send('vote'); await got; await send(1);`,
        FORCE_TERMINATE,
      ),
      'failed',
      { kind: 'threw', message: 'Error: bad vote' },
    ));

  test('an error that the contract logs itself is not a problem', async () => {
    const source = contract(
      "await Promise.reject(new Error('mine')).catch(console.log); await send(1);",
    );
    expect((await run(source)).problems).toEqual([]);
  });

  test('an exit with an error code is shown', async () => {
    const source = contract('await send(1); process.exit(2); // here');
    const { problems } = await run(source);
    expect(problems).toContainEqual(
      expect.objectContaining({ kind: 'exited', line: markedLine(source) }),
    );
  });

  test('a crash rolls nothing back', async () => {
    const source = contract(
      "await send(1); setTimeout(() => { throw new Error('late'); }); // here",
    );
    const report = await expectProblem(source, 'failed', { kind: 'crashed' });
    expect(valuesOf(report.rounds[0])).toEqual([1]);
  });

  test.each([
    ['\nconst = 1; // here', 'cannot-start', 'SyntaxError'],
    ["\nrequire('./absent'); // here", 'cannot-start', "'./absent'"],
    ['process.exit(3);', 'cannot-start', 'code 3'],
    ["require('left-out/sub'); // here", 'missing-package', '"left-out" is not installed'],
    ["import('@left/out');", 'missing-package', '"@left/out" is not installed'],
    [contract("require('left-out'); // here"), 'missing-package', '--modules'],
  ])('failed: %j', (source, kind, text) =>
    expectProblem(source, 'failed', { kind, message: expect.stringContaining(text) }),
  );
});
