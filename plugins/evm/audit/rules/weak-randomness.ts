import type { Rule } from './rule.js';

export const weakRandomness: Rule = {
  id: 'weak-randomness',
  fix: 'Use a verifiable source, such as a VRF, or commit and reveal.',
  isInOneLine: true,
  check: ({ draws }) =>
    draws.map(({ site, source }) => ({
      severity: 'high',
      site,
      message: `${source.name} is used as randomness, but a contract can read it before it bets, and the block's proposer can sway it.`,
      related: [{ site: source.site, note: `${source.name} is read here` }],
    })),
};
