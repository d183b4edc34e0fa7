import { GROUP, PERSON } from '../vocabulary.js';
import { builtinTemplate } from './builtin-template.js';

const ENTER =
  'access|content|enter|entry|get-in|let-in|let-them-in|get-through|get-past|let-into|open|' +
  'see|visible|view|read|download|join|use|post|unlock|admit';
const VETTED =
  '=approved|=invited|=authorized|=authorised|=verified|=listed|=vetted|=registered|' +
  '=enrolled|=accredited|=permitted|=selected|=named|=known|=cleared|eligible|=trusted|' +
  '=chosen|=certain|=specific|hand-picked';
const SHUT_OUT =
  'keep-out|everyone-out|others-out|turn-away|shut-out|lock-out|kick-out|off-limits|' +
  '=outsiders|nobody-else|no-one-else|everyone-else|refuse|bar|block|unauthorized';
const TOKEN = 'nft|token|badge|pass|ticket|collectible|credential|membership-card';

export const tokenGated = builtinTemplate({
  name: 'token_gated',
  description: 'Gates access by an allowlist of keys that the admin keeps.',
  runtime: 'basic',
  keywords: [
    '=gated|=gating|token-gate|tokengated|gatekeeper|bouncer|doorman|velvet-rope|vip',
    'need|have|security|give|require clearance',
    'gate ... by|behind|on',
    'allowlist|allow-list|whitelist|white-list|guest-list|acl|rbac|=permissioned',
    'access control|list|rights',
    'role-based',
    `restrict ... to ${GROUP}|${PERSON}|${VETTED}|those`,
    'members-only|invite-only|invitation-only|holders-only|staff-only|by-invitation',
    `only|exclusive|reserved ... ${TOKEN} holder|owner`,
    `${TOKEN} holder|owner ... access|enter|entry|see|view|unlock|join`,
    `only|must|reserved ... hold|own|have ... ${TOKEN}`,
    '=approved|=invited|=authorized|=authorised|=verified|=listed|=vetted|=trusted|' +
      `=permitted ${PERSON}`,
    `only ... ${PERSON} ... on ... list`,
    'grant|revoke|restrict|limit|control|deny ... access|entry|admission',
    'who can|may|is-allowed-to enter|access|get-in|join|see|view',
  ],
  hints: [
    'access',
    'permission|allowed|admit|admission|clearance|privilege|the-right-to|entitled',
    'exclusive|private|presale|early-access|=closed|backstage|inner-circle|reserved-for',
    'member|membership|club',
    'invite|beta',
    'nft|badge|credential',
    'enter|entry|door',
    'restrict|ban|revoke|take-away',
    'holder',
    'kyc|roster',
    `add|remove|approve ... ${PERSON}`,
    `only|except|unless & ${VETTED}`,
    `only & can|may|should|get-to|able-to|allowed-to ... ${ENTER}`,
    `${SHUT_OUT} & ${ENTER}|only|except|list|${VETTED}`,
    `on ... list|roster|register & let|allow|check|only|for & ${ENTER}`,
    `only|just|exclusively for ... who|holder|owner|member & ${TOKEN}|${VETTED}|member`,
    'who|which|whether & let-in|let-into|allowed-in|allowed-into|admitted|get-in',
    `need|require|must ... ${TOKEN} & ${ENTER}`,
    'stranger|=outsiders|everyone-else|others|the-public & refuse|reject|deny|turn-away|' +
      'block|cannot',
    `only ... may|can|allowed ... cast|vote|play|bid|buy|mint & ${VETTED}`,
    `for ... ${GROUP} & ${GROUP} only`,
    `${TOKEN} & hold|own|prove|show & ${ENTER}`,
  ],
  notes: ['It does not look up tokens on Xahau: the admin says who has access, with set-access.'],
  stateModel: 'The allowed public keys, each with the ledger at which its access ends, if any.',
  determinismNotes: [
    'Nodes that each look up a token on Xahau can get different answers. Let the admin send the result in.',
  ],
});
