import type { EngineInfo } from '../protocol.js';
import type { Scores, Verdict } from './score.js';

const countRight = (verdicts: readonly Verdict[]): number =>
  verdicts.filter(({ isRight }) => isRight).length;

const share = (verdicts: readonly Verdict[], count = countRight(verdicts)): number | null =>
  verdicts.length === 0 ? null : Number((count / verdicts.length).toFixed(4));

const section = (title: string, verdicts: readonly Verdict[]): string[] => [
  `${title}: ${countRight(verdicts)} of ${verdicts.length} right`,
  ...verdicts
    .filter(({ isRight }) => !isRight)
    .map(
      ({ row, query, expected, got }) =>
        `  row ${row}: ${JSON.stringify(query)} gave ${got}, not ${expected}`,
    ),
];

/** The misses for people, then one line of JSON. Its `action` and `form` cover follow-ups too. */
export function report(engine: EngineInfo, { relevance, action }: Scores): string {
  const wrongWrites = action.reduce((sum, verdict) => sum + verdict.wrongWrites, 0);
  const forms = action.filter(({ isRightForm }) => isRightForm).length;
  return [
    `Engine: ${engine.kind === 'model' ? `${engine.main}, with ${engine.classifier} as classifier` : 'the built-in interpreter'}`,
    ...section(
      'Relevance, of queries in scope',
      relevance.filter(({ expected }) => expected === 'true'),
    ),
    ...section(
      'Relevance, of queries off topic',
      relevance.filter(({ expected }) => expected === 'false'),
    ),
    ...section(
      'Action',
      action.filter(({ lostContext }) => !lostContext),
    ),
    ...section(
      'Action, follow-ups that lost their context',
      action.filter(({ lostContext }) => lostContext),
    ),
    `Of those misses, a form for the right tool: ${forms}`,
    JSON.stringify({
      relevance: share(relevance),
      action: share(action),
      form: share(action, forms),
      wrongWrites,
    }),
  ].join('\n');
}
