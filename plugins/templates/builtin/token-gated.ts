import { builtinTemplate } from './builtin-template.js';

export const tokenGated = builtinTemplate({
  name: 'token_gated',
  description: 'Gates access by an allowlist of keys that the admin keeps.',
  runtime: 'basic',
  keywords: [
    'gated|token-gate|tokengated',
    'allowlist|allow-list|whitelist|white-list|guest-list|acl',
    'access control|list',
    'members-only|invite-only|holders-only',
    'nft|token|badge|pass holder|owner',
    'only ... hold|own ... nft|token|badge|pass|ticket',
    'only ... approved|invited|authorised|authorized|verified|listed user|member|people|key|wallet|account|guest',
    'grant|revoke|restrict|limit ... access|entry',
  ],
  hints: [
    'access',
    'permission',
    'exclusive',
    'member|membership',
    'invite',
    'vip',
    'nft',
    'ticket',
    'enter|entry',
    'restrict',
    'holder',
    'kyc',
    'club',
  ],
  notes: ['It does not look up tokens on Xahau: the admin says who has access, with set-access.'],
  stateModel: 'The allowed public keys, each with the ledger at which its access ends, if any.',
  determinismNotes: [
    'Nodes that each look up a token on Xahau can get different answers. Let the admin send the result in.',
  ],
});
