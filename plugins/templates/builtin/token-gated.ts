import { PERSON } from '../vocabulary.js';
import { builtinTemplate } from './builtin-template.js';

export const tokenGated = builtinTemplate({
  name: 'token_gated',
  description: 'Gates access by an allowlist of keys that the admin keeps.',
  runtime: 'basic',
  keywords: [
    '=gated|=gating|token-gate|tokengated|gatekeeper',
    'gate ... by|behind|on',
    'allowlist|allow-list|whitelist|white-list|guest-list|acl|rbac',
    'access control|list|rights',
    'role-based',
    'members-only|invite-only|invitation-only|holders-only',
    'only|exclusive ... nft|token|badge|pass|ticket holder|owner',
    'nft|token|badge|pass|ticket holder|owner ... access|enter|entry|see|view|unlock|join',
    'only|must ... hold|own ... nft|token|badge|pass|ticket',
    `approved|invited|authorised|authorized|verified|listed|vetted ${PERSON}`,
    `only ... ${PERSON} ... on ... list`,
    'grant|revoke|restrict|limit|control|deny ... access|entry',
    'who can|may|is-allowed-to enter|access|get-in|join|see|view',
  ],
  hints: [
    'access',
    'permission|allowed|admit',
    'exclusive|private|vip|closed',
    'member|membership|club',
    'invite|beta',
    'nft|badge|ticket|credential',
    'enter|entry|door',
    'restrict|ban',
    'holder',
    'kyc',
    `add|remove|approve ... ${PERSON}`,
  ],
  notes: ['It does not look up tokens on Xahau: the admin says who has access, with set-access.'],
  stateModel: 'The allowed public keys, each with the ledger at which its access ends, if any.',
  determinismNotes: [
    'Nodes that each look up a token on Xahau can get different answers. Let the admin send the result in.',
  ],
});
