export const MAX_INPUT_BYTES: number = 16 * 1024;
/** For one user, in one round. */
export const MAX_INPUTS = 200;
/** How deep an input or a report may nest. */
export const MAX_DEPTH = 64;
export const MAX_ID_LENGTH = 128;
/** Each input copies `state`, so this bounds a round's time. Its users share it equally. */
export const MAX_COPIED_BYTES: number = 1024 * 1024 * 1024;
/** Past either, a command that would add to it is refused, unless it is `essential`. */
export const MAX_STATE_BYTES: number = 4 * 1024 * 1024;
export const MAX_STORE_BYTES: number = 256 * 1024 * 1024;
export const MAX_KEY_LENGTH = 512;
