// Facts about the machine and the process, made up for each node.
const { current, perRun } = require('./run.js');
const { onLoad } = require('./builtins.js');
const { defineGetter, wrap } = require('./patch.js');
const { hostFor, noteUncontrolled } = require('./sites.js');

const MIB = 2 ** 20;
const GIB = 2 ** 30;
const counters = perRun(() => ({ readings: 0 }));

/** A figure that differs between nodes and grows with each reading, as usage counters do. */
const usage = ({ index, usageScale }, base) =>
  Math.round(base * usageScale) + ++counters().readings * (index * 37 + 101);
const idOn = ({ index }) => 1000 + index;
const userOn = ({ hostname }) => `sashi-${hostname}`;

const OS_FACTS = {
  hostname: ({ hostname }) => hostname,
  uptime: ({ uptimeSeconds }) => uptimeSeconds,
  release: ({ index }) => `5.${4 + index}.0-${100 + index}-generic`,
  version: ({ index }) => `#${100 + index}-Ubuntu SMP`,
  homedir: (host) => `/home/${userOn(host)}`,
  totalmem: ({ cores }) => cores * 2 * GIB,
  freemem: (host) => host.freeMb * MIB + usage(host, 4096),
  loadavg: ({ load }) => [1, 0.8, 0.6].map((share) => share * load),
  availableParallelism: ({ cores }) => cores,
  cpus: (host) =>
    Array.from({ length: host.cores }, () => ({
      model: `Simulated CPU ${host.index + 1}`,
      speed: 2000 + host.index * 300,
      times: { user: usage(host, 9000), nice: 0, sys: usage(host, 3000), idle: 90_000, irq: 0 },
    })),
  userInfo: (host) => ({
    ...{ uid: idOn(host), gid: idOn(host), shell: '/bin/sh' },
    ...{ username: userOn(host), homedir: OS_FACTS.homedir(host) },
  }),
  networkInterfaces: ({ index }) => {
    const address = `192.0.2.${index + 1}`;
    const mac = `02:00:00:00:00:${(index + 1).toString(16).padStart(2, '0')}`;
    const cidr = `${address}/24`;
    return {
      eth0: [{ address, netmask: '255.255.255.0', family: 'IPv4', mac, internal: false, cidr }],
    };
  },
};

const scaled = (host, real, base) =>
  Object.fromEntries(Object.keys(real).map((name) => [name, usage(host, base)]));

const PROCESS_FACTS = {
  memoryUsage: (host, real) => scaled(host, real(), 20 * MIB),
  resourceUsage: (host, real) => scaled(host, real(), 30_000),
  cpuUsage(host, real, [since]) {
    const { user, system } = scaled(host, real([]), 30_000);
    return { user: user - (since?.user ?? 0), system: system - (since?.system ?? 0) };
  },
  ...{ getuid: idOn, geteuid: idOn, getgid: idOn, getegid: idOn },
  constrainedMemory: OS_FACTS.totalmem,
  availableMemory: OS_FACTS.freemem,
};

function replaceAll(owner, facts) {
  for (const [name, fact] of Object.entries(facts)) {
    wrap(owner, name, (real, args) => fact(hostFor('host'), real, args));
  }
}

replaceAll(process.memoryUsage, { rss: (host) => usage(host, 20 * MIB) });
replaceAll(process, PROCESS_FACTS);
// The library and the ES module loader read the pid themselves, which is no reason for a rerun.
const pid = () => (current.plan.isTraced ? hostFor('host') : current.plan.host).pid;
defineGetter(process, 'pid', pid);
defineGetter(process, 'ppid', () => pid() - 17);

onLoad(['os'], (os) => {
  replaceAll(os, OS_FACTS);
  wrap(os, 'tmpdir', () => current.plan.tempFolder);
});

onLoad(['v8'], (v8) => {
  for (const name of ['getHeapStatistics', 'getHeapSpaceStatistics']) {
    wrap(v8, name, (call) => {
      noteUncontrolled('host');
      return call();
    });
  }
});
