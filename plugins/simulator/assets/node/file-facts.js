// What a file system tells differently on each host: times, inodes and directory order.
const { current } = require('./run.js');
const { defineGetter } = require('./patch.js');
const { hash } = require('./seeded.js');
const { hostFor, relate, tracedSite } = require('./sites.js');

function varyStats(stats, name, site) {
  if (!stats) return stats;
  const isBig = typeof stats.ino === 'bigint';
  const number = isBig ? BigInt : Number;
  const vary = (field, valueOn) =>
    defineGetter(stats, field, () => {
      relate('file-metadata', site, tracedSite()?.frames);
      return valueOn(hostFor('file-metadata', site));
    });
  const scatter = ({ index }) => hash(`${index} ${name}`);
  const timeOn = (host) => current.plan.timestamp + host.fileTimeMs + (scatter(host) % 90);
  for (const field of ['atime', 'mtime', 'ctime', 'birthtime']) {
    vary(field, (host) => new Date(timeOn(host)));
    vary(`${field}Ms`, (host) => number(timeOn(host)));
    if (isBig) vary(`${field}Ns`, (host) => BigInt(timeOn(host)) * 1_000_000n);
  }
  vary('ino', (host) => number(scatter(host)));
  for (const field of ['dev', 'uid', 'gid']) vary(field, ({ index }) => number(1000 + index));
  vary('blksize', ({ index }) => number(4096 << (index % 3)));
  vary('blocks', ({ index }) => number(8 * (index + 1)));
  if (stats.isDirectory()) vary('size', ({ index }) => number(4096 >> (index % 8)));
  return stats;
}

function varyOrder(dir, site) {
  const found = [];
  for (let entry = dir.readSync(); entry; entry = dir.readSync()) found.push(entry);
  found.sort((a, b) => hash(a.name) - hash(b.name));
  const turn = hostFor('directory-order', site).index % found.length;
  const entries = [...found.slice(turn), ...found.slice(0, turn)];

  dir.readSync = () => entries.shift() ?? null;
  dir.read = (callback) =>
    callback ? process.nextTick(callback, null, dir.readSync()) : Promise.resolve(dir.readSync());
  dir.entries = dir[Symbol.asyncIterator] = async function* () {
    try {
      while (entries.length > 0) yield entries.shift();
    } finally {
      dir.closeSync();
    }
  };
  return dir;
}

module.exports = { varyStats, varyOrder };
