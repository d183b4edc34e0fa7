import { stemmer } from 'stemmer';

/** The forms that no ending explains, after their verb. */
const IRREGULAR_VERBS = [
  'beat beaten',
  'buy bought',
  'choose chose chosen',
  'fight fought',
  'freeze froze frozen',
  'get got gotten',
  'give gave given',
  'go goes went gone',
  'hold held',
  'keep kept',
  'know knew known',
  'lose lost',
  'pay paid',
  'say said',
  'see saw seen',
  'sell sold',
  'send sent',
  'spend spent',
  'steal stole stolen',
  'take took taken',
  'win won',
  'withdraw withdrew withdrawn',
  'withhold withheld',
];

const VERB_OF = new Map(
  IRREGULAR_VERBS.flatMap((line) => {
    const [verb = '', ...forms] = line.split(' ');
    return forms.map((form) => [form, verb] as const);
  }),
);

/** What the forms of a word share, in British or American spelling. */
export function stemOf(word: string): string {
  // The stemmer makes "us" of "use".
  if (word === 'us') return 'we';
  const spelling = word
    .replace(/(?<=\w{4})is(e[ds]?|ing|ations?)$/, 'iz$1')
    .replace(/(?<=\w{3})our(?=s?$|ite|hood)/, 'or');
  return stemmer(VERB_OF.get(word) ?? spelling);
}
