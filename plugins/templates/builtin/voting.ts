import { builtinTemplate } from './builtin-template.js';

export const voting = builtinTemplate({
  name: 'voting',
  description: 'Yes-or-no proposals with a closing ledger, and one vote for each key.',
  runtime: 'basic',
  keywords: [
    'vote|voter|upvote',
    'ballot|election|elect|referendum|poll|tally',
    'governance',
    'yes-or-no|yes-no|for-or-against|show-of-hands',
  ],
  hints: [
    'proposal',
    'dao',
    'decide|decision',
    'quorum',
    'majority',
    'candidate',
    'survey',
    'motion',
    'democratic',
    'petition',
    'community|member|resident',
  ],
  notes: ['Keys cost nothing. To limit who votes, list their keys as "voters" in src/config.json.'],
  stateModel: 'Numbered proposals, each with its counts and the keys that have voted.',
  determinismNotes: ['A vote closes at a ledger number (ctx.lclSeqNo), never by a wall clock.'],
});
