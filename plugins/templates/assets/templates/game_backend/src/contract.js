// A dice game with a leaderboard. Players choose moves, and only the rules or the admin give points.
const { ensure } = require('./runtime/errors');
const { integer, optional, own, publicKey } = require('./runtime/fields');
const { moveFields, play } = require('./rules');

const MAX_PLAYERS = 10_000;
const MAX_AWARD = 1_000_000;

function join(state, key) {
  if (!own(state.players, key)) {
    const hasRoom = Object.keys(state.players).length < MAX_PLAYERS;
    ensure(hasRoom, 'limit', `This season has its ${MAX_PLAYERS} players.`);
    state.players[key] = { score: 0, nextMoveAt: 0 };
  }
  return state.players[key];
}

function addPoints(player, points) {
  player.score += points;
  ensure(Number.isSafeInteger(player.score), 'limit', 'That score cannot go any higher.');
}

/** [key, score] pairs, best first. Ties go by code point: localeCompare varies with the host. */
function ranking(state) {
  return Object.entries(state.players)
    .map(([key, { score }]) => [key, score])
    .sort(([keyA, scoreA], [keyB, scoreB]) => scoreB - scoreA || (keyA < keyB ? -1 : 1));
}

module.exports = {
  version: 1,
  settings: { ledgersPerMove: optional(integer(1, 1_000_000_000), 1) },
  initialState: () => ({ season: 1, players: {} }),

  commands: {
    move: {
      fields: moveFields,
      run({ state, config, caller, ledger, ledgerHash }, move) {
        const player = join(state, caller);
        const wait = `Your next move is in ledger ${player.nextMoveAt}.`;
        ensure(ledger >= player.nextMoveAt, 'too-soon', wait);
        player.nextMoveAt = ledger + config.ledgersPerMove;
        const outcome = play(move, `${ledgerHash}:${caller}`);
        addPoints(player, outcome.gained);
        return { ...outcome, score: player.score };
      },
    },

    award: {
      adminOnly: true,
      fields: { player: publicKey, points: integer(1, MAX_AWARD) },
      run({ state }, award) {
        const player = join(state, award.player);
        addPoints(player, award.points);
        return { player: award.player, score: player.score };
      },
    },

    'new-season': {
      adminOnly: true,
      run({ state }) {
        const winners = ranking(state).slice(0, 10);
        state.season += 1;
        state.players = {};
        return { season: state.season, winners };
      },
    },

    score: {
      readOnly: true,
      fields: { player: optional(publicKey) },
      run({ state, caller }, { player = caller }) {
        const place = ranking(state).findIndex(([key]) => key === player);
        const score = own(state.players, player)?.score ?? 0;
        return { player, score, rank: place < 0 ? null : place + 1 };
      },
    },

    leaderboard: {
      readOnly: true,
      fields: { limit: optional(integer(1, 100), 10) },
      run: ({ state }, { limit }) => ({
        season: state.season,
        leaderboard: ranking(state).slice(0, limit),
      }),
    },
  },
};
