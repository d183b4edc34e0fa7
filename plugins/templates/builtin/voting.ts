import { GROUP } from '../vocabulary.js';
import { builtinTemplate } from './builtin-template.js';

const DECIDE =
  'decide|decision|choose-a-new|choose-between|choose-which|choose-who|pick-which|pick-the|' +
  'choose-the|choose-a-winner|pick-a-winner|one-say|select-which|ratify|settle-on|' +
  'settle-whether|consult|canvass|sound-out|weigh-in|have-a-say|its-say|their-say|' +
  'get-a-say|equal-say';
const QUESTION =
  'proposal|propose|motion|resolution|idea|suggestion|option|amendment|bylaw|rule-change|' +
  'initiative|question';
const STANCE =
  'support|oppose|object|endorse|veto|abstain|against|favor|agree|disagree|reject|prefer|' +
  'favorite|popular|like-best';

export const voting = builtinTemplate({
  name: 'voting',
  description: 'Yes-or-no proposals with a closing ledger, and one vote for each key.',
  runtime: 'basic',
  keywords: [
    'vote|voter|upvote|downvote',
    'ballot|election|elect|referendum|plebiscite|poll|tally',
    '=governance',
    'by|simple|two-thirds|absolute =majority',
    'majority rule|win',
    'yes-or-no|yes-no|for-or-against|for-and-against|in-favor|show-of-hands|aye|nay|' +
      'thumbs-up|raise-hands|peoples-choice|straw-poll|for-it-than-against',
    'approve|accept|support|agree|back ... or reject|oppose|disagree',
    'community|member|resident|shareholder|everyone|group|holder|delegate|citizen decide|' +
      'choose-which|choose-who|choose-the|choose-between|pick-which|pick-who|pick-the',
  ],
  hints: [
    'proposal|propose|motion|resolution|amendment|bylaw',
    'dao|cooperative|co-op|hoa|association|assembly|parliament|agm|senate|union',
    'decide|decision|ratify',
    'quorum|=majority|unanimous|turnout|most-support|most-popular',
    'candidate|nominee|nominate|chairperson|president',
    'survey|petition|opinion',
    'democratic|democracy|voice|=collective|=collectively|consensus-among',
    'community|member|resident|shareholder|citizen',
    `${GROUP} & ${DECIDE}`,
    `${QUESTION} & ${STANCE}|pass|carry|adopt`,
    'option|choice|answer|preference|yes & count|most|winner|tick',
    'more|most ... for|yes|support ... than against|no',
    `${GROUP} & ${STANCE} & count|most|whether|which|side|win|each`,
    'one ... each|per-person|per-member|per-head|per-household & answer|choice|say|response',
  ],
  notes: ['Keys cost nothing. To limit who votes, list their keys as "voters" in src/config.json.'],
  stateModel: 'Numbered proposals, each with its counts and the keys that have voted.',
  determinismNotes: ['A vote closes at a ledger number (ctx.lclSeqNo), never by a wall clock.'],
});
