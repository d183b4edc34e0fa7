import { builtinTemplate } from './builtin-template.js';

export const voting = builtinTemplate({
  name: 'voting',
  description: 'Yes-or-no proposals with a closing ledger, and one vote for each key.',
  runtime: 'basic',
  keywords: [
    'vote|voter|upvote',
    'ballot|election|elect|referendum|plebiscite|poll|tally',
    '=governance',
    'yes-or-no|yes-no|for-or-against|in-favour|in-favor|show-of-hands',
    'approve|accept or reject',
    'community|member|resident|shareholder|everyone|group|holder decide|choose|pick',
  ],
  hints: [
    'proposal|propose|motion|resolution',
    'dao|cooperative|co-op|hoa|association|assembly',
    'decide|decision',
    'quorum|majority',
    'candidate|nominee',
    'survey|petition|opinion',
    'democratic|democracy|voice|have-a-say',
    'community|member|resident|shareholder|citizen',
  ],
  notes: ['Keys cost nothing. To limit who votes, list their keys as "voters" in src/config.json.'],
  stateModel: 'Numbered proposals, each with its counts and the keys that have voted.',
  determinismNotes: ['A vote closes at a ledger number (ctx.lclSeqNo), never by a wall clock.'],
});
