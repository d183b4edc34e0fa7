// Stands in for evdevkit: the same grammar, the same output, and exit code 0 whatever happens.
// Each call is appended to $CALLS. $FAIL names a command or host that fails.
import { appendFileSync, readFileSync } from 'node:fs';
import { program } from 'commander';

const { env } = process;
const readJson = (file) => file && JSON.parse(readFileSync(file, 'utf8'));
const success = (...args) => console.log('\x1b[32m%s\x1b[0m', ...args);

const instanceOn = (host) => ({
  name: `NAME${host}`,
  pubkey: `ed${Buffer.from(host).toString('hex')}`,
  contract_id: 'id',
  peer_port: '22861',
  user_port: '26201',
  domain: env.DOMAIN ?? `${host}.example.com`,
});

function command(usage, options, print) {
  const added = program.command(usage).allowExcessArguments(false);
  for (const option of options) added.option(`${option} [value]`);
  added.action(() => {
    const { args } = added;
    const call = {
      command: added.name(),
      args,
      options: added.opts(),
      network: env.EV_NETWORK ?? 'mainnet',
      init: readJson(env.EV_HP_INIT_CFG_PATH),
      override: readJson(env.EV_HP_OVERRIDE_CFG_PATH),
    };
    appendFileSync(env.CALLS, `${JSON.stringify(call)}\n`);
    if (env.FAIL && [call.command, args[0]].includes(env.FAIL))
      console.log('Error occurred:', 'TIMEOUT');
    else print(...args);
  });
}

command('hostinfo', ['-h'], () =>
  console.log([
    { ...instanceOn('h'), availableInstanceSlots: Number(env.SLOTS ?? 1), active: true },
  ]),
);
command('acquire <host>', ['-m', '-c'], (host) => success('Instance created!', instanceOn(host)));
command('bundle <dir> <pubkey> <bin>', ['-a'], () => success('Archive finished. (location: x)'));
command('deploy <zip> <domain> <port>', [], () => success('Contract bundle uploaded!'));
command('extend-instance <host> <name>', ['-m'], () => success('Ref: 1\nExpiry moment: 9'));
command(
  'cluster-create <size> <dir> <bin> <hosts>',
  ['-a', '-m', '--signer-count', '--recover'],
  (size, _dir, _bin, file) => {
    const userKeys = { privateKey: env.EV_USER_PRIVATE_KEY, publicKey: `ed${'0'.repeat(64)}` };
    const hosts = readFileSync(file, 'utf8').split(/\r?\n/).slice(0, size);
    const nodes = hosts.map((host) => ({ host, userKeys, ...instanceOn(host) }));
    success(`Created the ${size} node cluster!`, nodes);
  },
);
program.helpOption(false).parse();
