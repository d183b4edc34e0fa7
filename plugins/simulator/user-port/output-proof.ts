// How a node proves to a user that the cluster agreed on their outputs.
import type { KeyPair } from '../scenario/keys.js';
import { fromHex } from './session.js';
import { hashOf, signAs } from './signatures.js';
import { Content } from './wire.js';

const FAN_OUT = 16;

interface Branch {
  hash: Buffer;
  children: Branch[];
}

export interface UserOutputs {
  key: string;
  blobs: Buffer[];
}

export const outputHashOf = ({ key, blobs }: UserOutputs): Buffer => hashOf(fromHex(key), ...blobs);

function parentOf(children: Branch[]): Branch {
  const [only, second] = children;
  return only && !second ? only : { hash: hashOf(...children.map(({ hash }) => hash)), children };
}

export function treeOf(outputs: readonly UserOutputs[], stateHash: Buffer): Branch {
  const leaves = [...outputs.map(outputHashOf).sort(Buffer.compare), stateHash];
  let level = leaves.map((hash): Branch => ({ hash, children: [] }));
  while (level.length > FAN_OUT) {
    const below = level;
    level = Array.from({ length: Math.ceil(below.length / FAN_OUT) }, (_, at) =>
      parentOf(below.slice(at * FAN_OUT, (at + 1) * FAN_OUT)),
    );
  }
  return parentOf(level);
}

const holds = ({ hash, children }: Branch, leaf: Buffer): boolean =>
  hash.equals(leaf) || children.some((child) => holds(child, leaf));

/** The way down to one leaf, which is null, with a hash for each other branch. */
function pathTo(branch: Branch, leaf: Buffer): unknown {
  if (branch.hash.equals(leaf)) return null;
  return holds(branch, leaf) ? branch.children.map((child) => pathTo(child, leaf)) : branch.hash;
}

/** The fields of each user's `contract_output`, by key. */
export function proveOutputs(
  outputs: readonly UserOutputs[],
  stateHash: Buffer,
  signers: readonly KeyPair[],
): Map<string, object> {
  if (outputs.length === 0) return new Map();
  const tree = treeOf(outputs, stateHash);
  const signatures = signers.map((keys) => [fromHex(keys.publicKey), signAs(keys, tree.hash)]);
  return new Map(
    outputs.map((own) => [
      own.key,
      {
        outputs: own.blobs.map((bytes) => new Content(bytes)),
        output_hash: outputHashOf(own),
        hash_tree: pathTo(tree, outputHashOf(own)),
        unl_sig: signatures,
      },
    ]),
  );
}
