import { builtinTemplate } from './builtin-template.js';

export const gameBackend = builtinTemplate({
  name: 'game_backend',
  description:
    'A turn-based game with a leaderboard, where only the rules or the admin give points.',
  runtime: 'basic',
  keywords: [
    'game|gameplay|multiplayer|rpg|mmo|arcade|pvp|esports',
    'leaderboard|leader-board|scoreboard|high-score|highscore',
    'turn-based',
    'chess|checkers|poker|tic-tac-toe|rock-paper-scissors|trivia|quiz',
  ],
  hints: [
    'player',
    'score',
    'points',
    'rank',
    'move',
    'tournament',
    'play',
    'dice',
    'battle',
    'puzzle',
    'quest',
    'compete',
    'level',
  ],
  notes: ['The game is in src/rules.js: replace its dice with your own rules.'],
  stateModel:
    "Each player's score and next turn, by public key. Ranks are worked out when asked for.",
  determinismNotes: [
    'Break ties by code point (a < b). localeCompare depends on the host.',
    "A move's luck comes from ctx.lclHash, never Math.random.",
  ],
});
