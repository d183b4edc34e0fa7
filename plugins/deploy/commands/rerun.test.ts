// Whatever ends a run of the steps, the next pays for nothing twice and loses no record.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { connect } from '../../../test/mcp.js';
import { describeNeeding } from '../../../test/needs.js';
import { addressOf } from '../../hosts/test-support/onledger.js';
import { BASH, KILL_STEPS, PROJECT, USER_KEY, workplace } from '../test-support/run-steps.js';

// Takes minutes: every plan, killed after every line and in every phase of a payment.
const KILLS_EVERYWHERE = Boolean(process.env.KILL_EVERYWHERE);
const TIMEOUT = KILLS_EVERYWHERE ? 3_600_000 : 120_000;

let mcp;
beforeAll(async () => (mcp = await connect()));
afterAll(() => mcp.close());

const stepsOf = async (args) => (await mcp.call('generate_deploy_commands', args)).steps;
const [A, B, C, D] = ['a', 'b', 'c', 'd'].map(addressOf);
const EARLIER = `${C}:ONE\r\n${D}:TWO`;
const withEarlierLeases = () => workplace({ files: { ...PROJECT, 'instances.txt': EARLIER } });
const each = (hosts, moments) => Object.fromEntries(hosts.map((host) => [host, moments]));

const PLANS = {
  single: [{ mode: 'single', host: A }, [A]],
  'one-per-host': [{ mode: 'cluster', hosts: [A, B], method: 'one-per-host' }, [A, B]],
  'cluster-create': [{ mode: 'cluster', hosts: [A, B, C] }, [A, B, C]],
  signers: [{ mode: 'cluster', hosts: [A, B], signers: 2 }, [A, B]],
  extend: [{ mode: 'extend' }, [C, D]],
};

/** Runs `killed`, then the steps. Gives the second run's result, or nothing if the first ended. */
async function killAndRerun(plan, killed, env) {
  const [args, hosts] = PLANS[plan];
  const steps = await stepsOf(args);
  const place = withEarlierLeases();
  if ((await place.run(killed(steps), env)).code !== 'SIGKILL') return undefined;
  const rerun = await place.run(steps);

  const [payments, disk, listed] = [place.payments(), place.disk(), place.read('instances.txt')];
  const leased = payments.filter(({ isNew }) => isNew).map(({ host }) => host);
  expect(leased).toEqual([...new Set(leased)]);
  expect(Math.max(0, ...Object.values(place.moments()))).toBeLessThanOrEqual(24);
  expect(listed.startsWith(EARLIER)).toBe(true);
  for (const { host } of payments) expect(disk).toContain(host);
  for (const { told } of place.events('told')) expect(listed.split(told)).toHaveLength(2);
  expect(disk).not.toMatch(new RegExp(`${USER_KEY}|signer-seed|tenant-secret`));
  if (rerun.code === 0) expect(place.moments()).toEqual(each(hosts, 24));
  else expect(rerun.stderr).toMatch(/^(May have been paid|The upload was not confirmed)/m);
  return rerun;
}

const tally = (what, codes) =>
  KILLS_EVERYWHERE &&
  process.stderr.write(
    `${what}: ${codes.length} kills, ${codes.filter((code) => code === 0).length} finished\n`,
  );

describeNeeding('bash', BASH)('steps that are killed and run again', () => {
  const plans = (...usual) => (KILLS_EVERYWHERE ? Object.keys(PLANS) : usual);

  test.each(plans('single', 'extend'))(
    '%s finishes, after any line',
    async (plan) => {
      const all = await stepsOf(PLANS[plan][0]);
      const codes = [];
      for (const [index, step] of all.entries()) {
        if (!KILLS_EVERYWHERE && /^(#|\w+\(\)|npm |export )/.test(step)) continue;
        const { code } = await killAndRerun(plan, (steps) => [
          ...steps.slice(0, index + 1),
          KILL_STEPS,
        ]);
        expect([step, code]).toEqual([step, 0]);
        codes.push(code);
      }
      tally(`${plan}, after a line`, codes);
    },
    TIMEOUT,
  );

  test.each(plans('single'))(
    '%s is safe, in the middle of any payment',
    async (plan) => {
      const codes = [];
      const killAt = (KILL) => killAndRerun(plan, (steps) => steps, { KILL });
      for (let operation = 1, rerun; (rerun = await killAt(`${operation} paid`)); operation++) {
        codes.push(rerun.code);
        for (const phase of KILLS_EVERYWHERE ? ['begun', 'answered'] : []) {
          const other = await killAt(`${operation} ${phase}`);
          if (other) codes.push(other.code);
        }
      }
      expect(codes.length).toBeGreaterThanOrEqual(2);
      tally(`${plan}, in a payment`, codes);
    },
    TIMEOUT,
  );

  if (KILLS_EVERYWHERE) {
    test.each(['single', 'cluster-create', 'extend'])(
      '%s is safe, before any command of its shell',
      async (plan) => {
        const codes = [];
        for (let count = 1; ; count++) {
          const trap = `set -T; trap '((BASH_SUBSHELL || ++COMMANDS < ${count})) || ${KILL_STEPS}' DEBUG`;
          const rerun = await killAndRerun(plan, (steps) => [trap, ...steps]);
          if (!rerun) break;
          codes.push(rerun.code);
        }
        expect(codes.length).toBeGreaterThan(20);
        tally(`${plan}, before a command`, codes);
      },
      TIMEOUT,
    );
  }

  test('cluster-create is not run again, and a lease that it had not cached is recorded', async () => {
    expect((await killAndRerun('cluster-create', (steps) => steps, { KILL: '3 paid' })).code).toBe(
      1,
    );
  });

  test('the stand-in pays twice for --recover, and leaves the key in its cache', async () => {
    const place = workplace({ files: { hosts: `${A}\n${B}\n` } });
    const steps = ['evdevkit cluster-create 2 dist node hosts -m 24 --recover'];
    await place.run(steps, { FAIL: `extend ${B} NO_TOKEN` });
    expect(place.disk()).toContain(USER_KEY);
    await place.run(steps);
    expect(place.moments()).toEqual({ [A]: 47, [B]: 24 });
  });
});

describeNeeding('bash', BASH)('steps that fail and are run again', () => {
  const single = { mode: 'single', host: A };
  const codesOf = async (place, args, ...envs) => {
    const codes = [];
    for (const env of envs) codes.push((await place.run(await stepsOf(args), env)).code);
    return codes;
  };

  test('finish, where the failure proves that nothing was paid', async () => {
    const place = workplace();
    const failures = ['acquire * offline', 'acquire * NO_OFFER', 'acquire * user_install_error']
      .concat('deploy * yes', 'extend * tecPATH_DRY')
      .map((FAIL) => ({ FAIL }));
    expect(await codesOf(place, single, ...failures, {})).toEqual([1, 1, 1, 1, 1, 0]);
    expect(place.moments()).toEqual({ [A]: 24 });
  });

  test.each([
    ['acquire * TIMEOUT', 1, /^To allow another payment: (.*)/m, 25],
    ['extend * TRANSACTION_FAILURE', 24, /^If the host confirmed it: (.*)/m, 24],
  ])('wait for the user after %s', async (FAIL, paid, advice, paidInTheEnd) => {
    const [place, steps] = [workplace(), await stepsOf(single)];
    await place.run(steps, { FAIL });
    const { code, stderr } = await place.run(steps);
    expect([code, place.moments()]).toEqual([1, { [A]: paid }]);
    expect((await place.run([advice.exec(stderr)[1], ...steps])).code).toBe(0);
    expect(place.moments()).toEqual({ [A]: paidInTheEnd });
  });

  test('extend once the user has confirmed an upload whose answer was lost', async () => {
    const [place, steps] = [workplace(), await stepsOf(single)];
    await place.run(steps, { KILL: '2 paid' });
    const { stderr } = await place.run(steps);
    expect((await place.run([/first: (.*)/.exec(stderr)[1], ...steps])).code).toBe(0);
    expect(place.moments()).toEqual({ [A]: 24 });
  });

  test('keep the other leases when a host is replaced, and the order and moments change', async () => {
    const place = workplace();
    const plan = { mode: 'cluster', method: 'one-per-host' };
    await codesOf(place, { ...plan, hosts: [A, B, C] }, { FAIL: `acquire ${C} TIMEOUT` });
    expect(await codesOf(place, { ...plan, hosts: [D, B, A], moments: 30 }, {})).toEqual([0]);
    expect(place.moments()).toEqual({ ...each([A, B, D], 30), [C]: 1 });
    expect(place.events('uploaded')).toEqual([{ uploaded: `${A}.example.com` }]);
  });

  test('go on from what cluster-create has leased', async () => {
    const [place, steps] = [workplace(), await stepsOf(PLANS['cluster-create'][0])];
    const { stderr } = await place.run(steps, { FAIL: `acquire ${C} NO_OFFER` });
    expect(place.disk()).not.toContain(USER_KEY);
    expect((await place.run([/payment: (.*)/.exec(stderr)[1], ...steps])).code).toBe(0);
    expect(place.moments()).toEqual(each([A, B, C], 24));
    const [create, acquire] = place.events('command').filter(({ options }) => options.c);
    expect(acquire.options.c).toBe(create.options.c);
  });

  test('start afresh once the leases of one moment have ended', async () => {
    const place = workplace();
    expect(await codesOf(place, single, { FAIL: 'deploy * yes' }, { HOURS_LATER: '2' })).toEqual([
      1, 0,
    ]);
    expect(place.payments().map(({ moments }) => moments)).toEqual([1, 1, 23]);
  });

  test('pay no more than one moment a host in a shell that does not stop at a failure', async () => {
    const [place, steps] = [workplace(), await stepsOf(PLANS['one-per-host'][0])];
    await place.run(steps, { FAIL: `acquire ${A} TIMEOUT` }, []);
    expect((await place.run(steps, {}, ['-u', '-o', 'pipefail'])).code).toBe(1);
    expect([place.moments(), place.events('uploaded')]).toEqual([each([A, B], 1), []]);
  });

  test("a second deployment keeps the first one's records, and needs a label on the same host", async () => {
    const place = workplace();
    await codesOf(place, single, {});
    const first = place.disk().split('\n');
    await codesOf(place, { mode: 'single', host: B }, {});
    place.write('dist/index.js', 'changed');
    expect((await place.run(await stepsOf(single))).stderr).toMatch(/earlier build.* new label/);
    expect(await codesOf(place, { ...single, label: 'v2' }, {})).toEqual([0]);
    const leases = place.payments().filter(({ isNew }) => isNew);
    expect(leases.map(({ host }) => host)).toEqual([A, B, A]);
    expect(place.read('instances.txt')).toBe(
      leases.map(({ host, name }) => `${host}:${name}\n`).join(''),
    );
    expect(place.disk().split('\n')).toEqual(expect.arrayContaining(first));
  });

  test('an extension is a rerun for half of its moments, and a renewal after that', async () => {
    const place = workplace({ files: { 'instances.txt': EARLIER } });
    const failing = { FAIL: `extend ${C} HOST_INACTIVE` };
    expect(await codesOf(place, { mode: 'extend' }, failing)).toEqual([1]);
    expect(place.read('failed.txt')).toBe(`${C}:ONE\n`);
    expect(await codesOf(place, { mode: 'extend' }, { HOURS_LATER: '11' })).toEqual([0]);
    expect(place.moments()).toEqual(each([C, D], 24));
    await codesOf(place, { mode: 'extend' }, { HOURS_LATER: '24' });
    await codesOf(place, { mode: 'extend', label: 'more' }, { HOURS_LATER: '24' });
    expect(place.moments()).toEqual(each([C, D], 72));
  });
});

describeNeeding('bash', BASH)('steps that several shells run together', () => {
  const IN_USE = /^Another shell is running .* first: (.*)/m;
  const WAIT = `until test -e go; do node -e 'setTimeout(() => {}, 100)'; done`;

  /** Runs `meanwhile` while a shell that has run `steps` is still open. */
  async function whileOpen(place, steps, meanwhile, env = {}) {
    const shell = place.run([...steps, 'touch waiting', WAIT], env, []);
    try {
      while (!existsSync(path.join(place.cwd, 'waiting'))) await setTimeout(20);
      await meanwhile();
    } finally {
      place.write('go', '');
      await shell;
    }
  }

  test.each(Object.keys(PLANS))(
    '%s pays and uploads once',
    async (plan) => {
      const [args, hosts] = PLANS[plan];
      const steps = await stepsOf(args);
      const place = withEarlierLeases();
      for (const { code, stderr } of await Promise.all([1, 2, 3, 4].map(() => place.run(steps)))) {
        if (code !== 0) expect(stderr).toMatch(IN_USE);
      }
      expect((await place.run(steps)).code).toBe(0);
      expect(place.moments()).toEqual(each(hosts, 24));
      expect(place.events('uploaded')).toHaveLength(plan === 'extend' ? 0 : 1);
    },
    TIMEOUT,
  );

  test('a second shell builds nothing, writes nothing and pays nothing', async () => {
    const place = workplace({ programs: { npm: '[[ $2 == -g ]] || echo "$*" >>npm.log' } });
    const steps = await stepsOf(PLANS.single[0]);
    await whileOpen(place, steps.slice(0, steps.indexOf('upload')), async () => {
      const before = [place.disk(), place.lines()];
      const { code, stderr } = await place.run(await stepsOf({ mode: 'single', host: B }));
      expect([code, place.disk(), place.lines()]).toEqual([1, ...before]);
      expect((await mcp.call('explain_error', { error_text: stderr })).explanations[0].id).toBe(
        'step-folder-in-use',
      );

      await place.run(await stepsOf({ mode: 'single', host: B }), {}, []);
      expect(place.moments()).toEqual({ [A]: 1 });
      expect((await place.run([IN_USE.exec(stderr)[1], ...steps])).code).toBe(0);
      expect(place.moments()).toEqual({ [A]: 24 });
    });
  });

  test('an unfinished deployment does not keep a lease from being extended', async () => {
    const [place, steps] = [workplace(), await stepsOf(PLANS.single[0])];
    await whileOpen(place, steps.slice(0, steps.indexOf('upload')), async () => {
      expect((await place.run(await stepsOf({ mode: 'extend' }))).code).toBe(0);
      expect(place.moments()).toEqual({ [A]: 25 });
    });
  });

  test.each([
    ['a finished deployment', 'single', {}],
    ['a failed extension', 'extend', { FAIL: 'extend * HOST_INACTIVE' }],
  ])('a shell left open after %s blocks nothing', async (_, plan, env) => {
    const [args, hosts] = PLANS[plan];
    const steps = await stepsOf(args);
    const place = withEarlierLeases();
    const rerun = async () => expect((await place.run(steps)).code).toBe(0);
    await whileOpen(place, steps, rerun, env);
    expect(place.moments()).toEqual(each(hosts, 24));
  });

  test('a shell whose steps failed can run them again from a file', async () => {
    const [place, steps] = [workplace(), await stepsOf(PLANS.single[0])];
    place.write('steps.sh', steps.join('\n'));
    const again = ['FAIL= "$BASH" -e steps.sh', 'exit $?'];
    const { code } = await place.run([...steps, ...again], { FAIL: 'deploy * yes' }, []);
    expect([code, place.moments()]).toEqual([0, { [A]: 24 }]);
  });
});
