// A dice game with a leaderboard. Players choose moves, and only the rules or the admin give points.
const { numberKey } = require('./runtime');
const { ensure } = require('./runtime/errors');
const { integer, optional, publicKey } = require('./runtime/fields');
const { moveFields, play } = require('./rules');

const MAX_AWARD = 1_000_000;

/** Sorts best first. Ties go by code point: localeCompare varies with the host. */
const placeOf = (key, score) => `${numberKey(Number.MAX_SAFE_INTEGER - score)}/${key}`;

/** Gives the player, who joins if they are new. */
function addPoints(store, key, points) {
  const players = store.collection('players');
  const ranking = store.collection('ranking');
  const player = players.get(key) ?? { score: 0, nextMoveAt: 0 };
  ranking.delete(placeOf(key, player.score));
  player.score += points;
  ensure(Number.isSafeInteger(player.score), 'limit', 'That score cannot go any higher.');
  ranking.set(placeOf(key, player.score), [key, player.score]);
  players.set(key, player);
  return player;
}

/** [key, score] pairs. */
function best(store, limit) {
  const places = store.collection('ranking').list({ limit });
  return places.map(([, entry]) => entry);
}

module.exports = {
  version: 2,
  settings: { ledgersPerMove: optional(integer(1, 1_000_000_000), 1) },
  initialState: () => ({ season: 1 }),
  migrations: {
    1(state, { store }) {
      for (const key of Object.keys(state.players)) {
        const { score, nextMoveAt } = state.players[key];
        addPoints(store, key, score).nextMoveAt = nextMoveAt;
      }
      delete state.players;
    },
  },

  commands: {
    move: {
      fields: moveFields,
      run({ store, config, caller, ledger, ledgerHash }, move) {
        const nextMoveAt = store.collection('players').get(caller)?.nextMoveAt ?? 0;
        ensure(ledger >= nextMoveAt, 'too-soon', `Your next move is in ledger ${nextMoveAt}.`);
        const outcome = play(move, `${ledgerHash}:${caller}`);
        const player = addPoints(store, caller, outcome.gained);
        player.nextMoveAt = ledger + config.ledgersPerMove;
        return { ...outcome, score: player.score };
      },
    },

    award: {
      adminOnly: true,
      fields: { player: publicKey, points: integer(1, MAX_AWARD) },
      run: ({ store }, { player, points }) => ({
        player,
        score: addPoints(store, player, points).score,
      }),
    },

    'new-season': {
      adminOnly: true,
      run({ state, store }) {
        const winners = best(store, 10);
        state.season += 1;
        store.collection('players').clear();
        store.collection('ranking').clear();
        return { season: state.season, winners };
      },
    },

    score: {
      readOnly: true,
      fields: { player: optional(publicKey) },
      run({ store, caller }, { player = caller }) {
        const score = store.collection('players').get(player)?.score;
        if (score === undefined) return { player, score: 0, rank: null };
        const ahead = store.collection('ranking').rank(placeOf(player, score));
        return { player, score, rank: ahead + 1 };
      },
    },

    leaderboard: {
      readOnly: true,
      fields: { limit: optional(integer(1, 100), 10) },
      run: ({ state, store }, { limit }) => ({
        season: state.season,
        leaderboard: best(store, limit),
      }),
    },
  },
};
