import { posix } from 'node:path';
import { FORMAT, hashOf, VERSION, type ExportedState } from '../rehearsal/exported-state.js';
import { STATE } from '../runtime/tree.js';
import { launcherRecordIn, RECORD } from './launcher-record.js';
import type { Checkpoint } from './types.js';

const LAUNCHERS = /^release(\/|-export$)/;

/** What the contract has written, with the past and the services that a real cluster cannot give. */
export function exportState({ progress, history }: Checkpoint, seed: number): ExportedState {
  const { chain, changes, world } = progress;
  const written = (changes[0] ?? []).flatMap(([path, { content, digest } = {}]) =>
    content && path.startsWith(`${STATE}/`)
      ? { name: posix.relative(STATE, path), content, digest }
      : [],
  );
  const record = launcherRecordIn(written.find(({ name }) => name === RECORD)?.content);
  const shipped = new Map(record?.shipped);
  const files = written
    .filter(
      ({ name, digest }) => !record || !(LAUNCHERS.test(name) || shipped.get(name) === digest),
    )
    .map(({ name, content }): [string, Buffer] => [name, content]);
  return {
    format: FORMAT,
    version: VERSION,
    contractId: chain.contractId,
    ledger: chain.seqNo,
    timestamp: chain.timestamp,
    isUpgradable: record !== undefined && record.running?.policy !== false,
    hash: hashOf(files),
    files: Object.fromEntries(files.map(([name, bytes]) => [name, bytes.toString('base64')])),
    dev: {
      nodes: changes.length,
      seed,
      history: history.map(({ text }) => JSON.parse(text)),
      services: world.services,
    },
  };
}
