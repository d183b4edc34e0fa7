import { builtinTemplate } from './builtin-template.js';

const CONTEST =
  'tournament|league|contest|compete|competition|challenge|championship|race|rival|bracket|' +
  '=matches|fixture';
const RANKING =
  'rank|ladder|top-ten|top-10|top-of-the|who-is-best|who-is-ahead|who-is-winning|' +
  'doing-best|number-one|top-spot|first-place|podium|bragging-rights|champion';

export const gameBackend = builtinTemplate({
  name: 'game_backend',
  description:
    'A turn-based game with a leaderboard, where only the rules or the admin give points.',
  runtime: 'basic',
  keywords: [
    'game|gameplay|gamer|gamify|gamification|multiplayer|rpg|mmo|mmorpg|arcade|pvp|esports|' +
      'dungeon|roguelike|shooter|=platformer|tower-defense|battle-royale|speedrun|speedrunner|' +
      'clicker',
    'leaderboard|leader-board|scoreboard|highscore|league-table|=standings|elo|hall-of-fame',
    'high|best|top|highest score|scorer',
    'personal-best|best-performer|top-performer|scavenger-hunt|treasure-hunt',
    'earn|collect|score|gain|rack-up|most =points & team|player|win|rank|compete|who|best|' +
      'top|play',
    'turn-based|take-turns',
    'rank ... by points|score|wins',
    'chess|=checkers|draughts|poker|battleship|tic-tac-toe|noughts|rock-paper-scissors|' +
      'trivia|quiz|wordle|scrabble|sudoku|tetris|pinball|backgammon|blackjack|bingo|darts|' +
      'connect-four|minesweeper|pokemon|mahjong|hangman',
  ],
  hints: [
    'player|contestant|competitor|gamemaster',
    'score',
    '=points|xp|gain-experience|streak',
    RANKING,
    'move|turn|alternate|round',
    CONTEST,
    'play',
    'dice|deck|puzzle|maze|riddle|guess',
    'battle|duel|fight|opponent|attack|slay|defeat|beat|conquer|raid',
    'monster|dragon|goblin|hero|wizard|knight|zombie|spaceship|creature|avatar|army|kingdom|' +
      'guild|arena',
    'virtual|fantasy|sim|simulator|idle',
    'gather|mine|craft|collect ... resources|weapon|gem|treasure|item',
    'quest|loot|badge|achievement|level|trophy|stats|power-up',
    'win|winner',
    'cheat',
    `${RANKING}|top|climb|lead & best|fastest|highest|most|longest`,
    'win & lose|loss|loser|draw|board',
    `${CONTEST} & table|result|friend|best`,
  ],
  notes: ['The game is in src/rules.js: replace its dice with your own rules.'],
  stateModel:
    "Each player's score and next turn, by public key. Ranks are worked out when asked for.",
  determinismNotes: [
    'Break ties by code point (a < b). localeCompare depends on the host.',
    "A move's luck comes from ctx.lclHash, never Math.random.",
  ],
});
