import { builtinTemplate } from './builtin-template.js';

export const gameBackend = builtinTemplate({
  name: 'game_backend',
  description:
    'A turn-based game with a leaderboard, where only the rules or the admin give points.',
  runtime: 'basic',
  keywords: [
    'game|gameplay|gamer|multiplayer|rpg|mmo|arcade|pvp|esports|dungeon|roguelike',
    'leaderboard|leader-board|scoreboard|highscore|league-table|standings|elo',
    'high|best|top score|scorer',
    'turn-based|take-turns',
    'rank ... by points|score|wins',
    'chess|checkers|poker|battleship|tic-tac-toe|rock-paper-scissors|trivia|quiz|wordle',
  ],
  hints: [
    'player',
    'score',
    'points|xp',
    'rank|ladder',
    'move|turn',
    'tournament|league|contest|compete|competition|challenge',
    'play',
    'dice|card|puzzle',
    'battle|duel|fight|monster|opponent',
    'quest|loot|achievement|level',
    'win|winner',
  ],
  notes: ['The game is in src/rules.js: replace its dice with your own rules.'],
  stateModel:
    "Each player's score and next turn, by public key. Ranks are worked out when asked for.",
  determinismNotes: [
    'Break ties by code point (a < b). localeCompare depends on the host.',
    "A move's luck comes from ctx.lclHash, never Math.random.",
  ],
});
