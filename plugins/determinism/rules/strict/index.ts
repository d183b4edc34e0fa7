import type { Rule } from '../../rule.js';
import { floatingPoint } from './floating-point.js';
import { iterationOrderAlias } from './iteration-order-alias.js';
import { iterationOrderForEach } from './iteration-order-foreach.js';
import { iterationOrderMaterialize } from './iteration-order-materialize.js';
import { iterationOrderMember } from './iteration-order-member.js';
import { iterationOrder } from './iteration-order.js';
import { jsonStringifyUnordered } from './json-stringify-unordered.js';
import { unorderedIteration } from './unordered-iteration.js';
import { weakEqualityTs } from './weak-equality-ts.js';

export const strictRules: readonly Rule[] = [
  floatingPoint,
  iterationOrder,
  iterationOrderAlias,
  iterationOrderForEach,
  iterationOrderMaterialize,
  iterationOrderMember,
  jsonStringifyUnordered,
  unorderedIteration,
  weakEqualityTs,
];
