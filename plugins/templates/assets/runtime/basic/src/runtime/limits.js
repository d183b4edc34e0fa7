module.exports = {
  MAX_INPUT_BYTES: 16 * 1024,
  /** For one user, in one round. */
  MAX_INPUTS: 200,
  /** Each input copies the whole state, so this bounds a round's time. Its users share it equally. */
  MAX_COPIED_BYTES: 1024 * 1024 * 1024,
  MAX_ID_LENGTH: 128,
  /** Past this, a command that would add to the state is refused, unless it is `essential`. */
  MAX_STATE_BYTES: 4 * 1024 * 1024,
};
