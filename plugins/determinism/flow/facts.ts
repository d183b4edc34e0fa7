import type { Node } from '@babel/types';
import type { RuleContext } from '../rule-context.js';

type Queries = Pick<
  RuleContext,
  | 'namesOf'
  | 'kindsOf'
  | 'functionsOf'
  | 'creatorsOf'
  | 'constantsOf'
  | 'placesOf'
  | 'callersOf'
  | 'isReached'
>;

export interface Facts {
  queries(parentOf: (node: Node) => Node | undefined): Queries;
}
