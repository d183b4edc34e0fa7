// Facts about the machine and the process, made up for each node.
const { plan } = require('./link.js');
const { onLoad } = require('./modules.js');
const { defineGetter, wrap } = require('./patch.js');
const { hostFor, noteUncontrolled } = require('./sites.js');

const MIB = 2 ** 20;
const GIB = 2 ** 30;
let readings = 0;

/** A figure that differs between nodes and grows with each reading, as usage counters do. */
const usage = ({ index }, base) => base * (index + 1) + ++readings * (index * 37 + 101);
const coresOn = ({ index }) => [2, 16, 1, 8, 4][index % 5];
const userOn = ({ hostname }) => `sashi-${hostname}`;

const OS_FACTS = {
  hostname: ({ hostname }) => hostname,
  uptime: ({ uptimeSeconds }) => uptimeSeconds,
  release: ({ index }) => `5.${4 + index}.0-${100 + index}-generic`,
  version: ({ index }) => `#${100 + index}-Ubuntu SMP`,
  homedir: (host) => `/home/${userOn(host)}`,
  totalmem: (host) => coresOn(host) * 2 * GIB,
  freemem: (host) => coresOn(host) ** 2 * 100 * MIB + usage(host, 4096),
  loadavg: ({ index }) => [1, 0.8, 0.6].map((share) => share * (0.05 + index * 4.3)),
  availableParallelism: coresOn,
  cpus: (host) =>
    Array.from({ length: coresOn(host) }, () => ({
      model: `Simulated CPU ${host.index + 1}`,
      speed: 2000 + host.index * 300,
      times: { user: usage(host, 9000), nice: 0, sys: usage(host, 3000), idle: 90_000, irq: 0 },
    })),
  userInfo: (host) => ({
    ...{ uid: 1000 + host.index, gid: 1000 + host.index, shell: '/bin/sh' },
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
  getuid: ({ index }) => 1000 + index,
  getgid: ({ index }) => 1000 + index,
};

function replaceAll(owner, facts) {
  for (const [name, fact] of Object.entries(facts)) {
    wrap(owner, name, (real, args) => fact(hostFor('host'), real, args));
  }
}

replaceAll(process.memoryUsage, { rss: (host) => usage(host, 20 * MIB) });
replaceAll(process, PROCESS_FACTS);
defineGetter(process, 'pid', () => hostFor('host').pid);
defineGetter(process, 'ppid', () => hostFor('host').pid - 17);

onLoad(['os'], (os) => {
  replaceAll(os, OS_FACTS);
  wrap(os, 'tmpdir', () => plan.tempFolder);
});

onLoad(['v8'], (v8) => {
  for (const name of ['getHeapStatistics', 'getHeapSpaceStatistics']) {
    wrap(v8, name, (call) => {
      noteUncontrolled('host');
      return call();
    });
  }
});
